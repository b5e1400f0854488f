#include "twin.h"

#include "../../../kernels/compiler_local_array.cl"

static const struct twin twins[] = {
    {TWIN(side_by_side), {13}},    {TWIN(bytes_of_one_word), {64}}, {TWIN(pointer_to_either), {32}},
    {TWIN(constant_indices), {8}}, {TWIN(sixteen_kilobytes), {64}},
};

static void compiler_local_array(void)
{
    twin_check("compiler_local_array.cl");
}

OCL_CASE(compiler_local_array, "The layout of local arrays, and pointers into them.")
{
    twin_declare(twins, OCL_COUNT(twins));
}
