#include "utests/lib/twin.h"

#include "../../../kernels/compiler_private_array.cl"

static const struct ocl_twin twins[] = {
    {OCL_TWIN(initializers), {32}},
    {OCL_TWIN(insertion_sort), {32}},
    {OCL_TWIN(three_dimensions), {32}},
    {OCL_TWIN(mixed_widths), {32}, .require = ocl_require_int64},
    {OCL_TWIN(pointer_to_either), {32}},
    {OCL_TWIN(shifted_in_place), {32}},
    {OCL_TWIN(four_kilobytes), {32}},
};

static void compiler_private_array(void)
{
    ocl_check_twin("compiler_private_array.cl", 1);
}

OCL_CASE(compiler_private_array, "Private arrays with run-time indices.")
{
    ocl_declare_twins(twins, OCL_COUNT(twins));
}
