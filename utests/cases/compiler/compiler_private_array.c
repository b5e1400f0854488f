/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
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

OCL_TWIN_CASE(compiler_private_array, twins, OCL_NARROWS_TO_1,
              "Private arrays with run-time indices.")

OCL_CLAUSE("OpenCL C, Address Space Qualifiers")
