/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
#include "utests/lib/twin.h"

#include "../../../kernels/compiler_constant_table.cl"

static void require_16_kilobytes(void)
{
    if (ocl_device_number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) < 16384)
        ocl_skip("the device has less than 16 KiB of constant memory");
}

static const struct ocl_twin twins[] = {
    {OCL_TWIN(every_width), {16}, .require = ocl_require_int64},
    {OCL_TWIN(mostly_zeros), {16}, .require = require_16_kilobytes},
    {OCL_TWIN(structs), {16}},
    {OCL_TWIN(strings), {16}},
    {OCL_TWIN(pointer_to_either), {16}, .require = require_16_kilobytes},
    {OCL_TWIN(byte_in_condition), {16}},
};

OCL_TWIN_CASE(compiler_constant_table, twins, OCL_NARROWS_TO_1,
              "Constant memory that the program initializes.")

OCL_CLAUSE("OpenCL C, Address Space Qualifiers")
