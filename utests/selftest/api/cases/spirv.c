/* A program from SPIR-V: a kernel `store` that writes 42 to its one argument. */
#include "utests/utest_helper.h"

#define OP(code, ...) (code) | (OCL_COUNT(((uint32_t[]){0, __VA_ARGS__}))) << 16, __VA_ARGS__

static void spirv(void)
{
    enum { VOID = 1, UINT, POINTER, SIGNATURE, ANSWER, KERNEL, OUT, START, BOUND };
    const uint32_t addressing = ocl_device_number(CL_DEVICE_ADDRESS_BITS) / 32;
    /* clang-format off */
    const uint32_t module[] = {
        0x07230203, 0x00010000, 0, BOUND, 0,
        OP(17, 4), OP(17, 6),                 /* Capability Addresses, Kernel */
        OP(14, addressing, 2),                /* MemoryModel, OpenCL */
        OP(15, 6, KERNEL, 0x726f7473, 0x65),  /* EntryPoint Kernel "store" */
        OP(19, VOID), OP(21, UINT, 32, 0),    /* TypeVoid, TypeInt */
        OP(32, POINTER, 5, UINT),             /* TypePointer CrossWorkgroup */
        OP(33, SIGNATURE, VOID, POINTER),     /* TypeFunction */
        OP(43, UINT, ANSWER, 42),             /* Constant */
        OP(54, VOID, KERNEL, 0, SIGNATURE),   /* Function */
        OP(55, POINTER, OUT), OP(248, START), /* FunctionParameter, Label */
        OP(62, OUT, ANSWER),                  /* Store */
        253 | 1 << 16, 56 | 1 << 16};         /* Return, FunctionEnd */
    /* clang-format on */
    ocl_build_spirv(module, sizeof module, NULL);
    ocl_kernel("store");
    buf[0] = ocl_output_buffer(sizeof(cl_uint));
    OCL_ARGS(buf[0]);
    globals[0] = 1;
    OCL_NDRANGE(1);
    OCL_ASSERT_EQUAL(*(cl_uint *)ocl_read(buf[0]), 42);
}

OCL_SIMPLE_CASE(spirv, "Runs a SPIR-V module.")
