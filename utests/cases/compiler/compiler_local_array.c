/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
#include "utests/lib/twin.h"

#include "../../../kernels/compiler_local_array.cl"

static void require_16_kilobytes(void)
{
    ocl_require_local_memory(16384);
}

static const struct ocl_twin twins[] = {
    {OCL_TWIN(side_by_side), {13}},
    {OCL_TWIN(bytes_of_one_word), {64}},
    {OCL_TWIN(pointer_to_either), {32}},
    {OCL_TWIN(constant_indices), {8}},
    {OCL_TWIN(sixteen_kilobytes), {64}, .require = require_16_kilobytes},
};

OCL_TWIN_CASE(compiler_local_array, twins, OCL_NARROWS_TO_32,
              "The layout of local arrays, and pointers into them.")

OCL_CLAUSE("OpenCL C, Address Space Qualifiers")
