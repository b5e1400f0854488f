#include "twin.h"

#include "../../../kernels/compiler_private_array.cl"

static const struct twin twins[] = {
    {TWIN(initializers), {32}},   {TWIN(insertion_sort), {32}},    {TWIN(three_dimensions), {32}},
    {TWIN(mixed_widths), {32}},   {TWIN(pointer_to_either), {32}}, {TWIN(shifted_in_place), {32}},
    {TWIN(four_kilobytes), {32}},
};

static void compiler_private_array(void)
{
    twin_check("compiler_private_array.cl");
}

OCL_CASE(compiler_private_array, "Private arrays with run-time indices.")
{
    twin_declare(twins, OCL_COUNT(twins));
}
