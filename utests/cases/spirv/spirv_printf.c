/* OpenCL.std's printf. `--via spirv` on the printf_ cases tries the other conversions. */
#include "utests/lib/printed.h"
#include "utests/lib/spirv_module.h"

/* Makes %format, which points at the text in constant memory. */
static void add_format(struct ocl_spirv *module, const char *text)
{
    const size_t size = strlen(text) + 1;
    struct ocl_text bytes = {0};
    for (size_t i = 0; i < size; i++)
        ocl_append(&bytes, " %%u8_%d", text[i]);
    ocl_spirv_add(module,
                  "%%array = OpTypeArray %%u8 %%u32_%zu; %%bytes = OpConstantComposite %%array%s;"
                  "%%text = OpVariable %%constant_array UniformConstant %%bytes;"
                  "OpDecorate %%text Constant;"
                  "%%format = OpInBoundsPtrAccessChain %%constant_u8 %%text %%u32_0 %%u32_0",
                  size, bytes.chars);
}

static void spirv_printf(void)
{
    static const char expected[] = "-42 ffffffd6,7\n";
    struct ocl_spirv module = {0};
    ocl_spirv_begin_kernel(&module, "print", "%global_u32 %cell");
    add_format(&module, "%d %v2hlx\n");
    ocl_spirv_add(&module, "%s",
                  "%n = OpLoad %u32 %cell; %pair = Vector %u32x2 %n %u32_7;"
                  "%status = OpExtInst %u32 %std printf %format %n %pair; OpStore %cell %status");
    ocl_spirv_end_kernel(&module);
    ocl_spirv_build(&module);
    ocl_kernel("print");
    buf[0] = ocl_input_buffer(&(cl_int){-42}, sizeof(cl_int));
    OCL_ARGS(buf[0]);
    const char *text = ocl_printed_by_launch(1, 1);

    OCL_CHECK("text")
        if (strcmp(text, expected) != 0) {
            ocl_give_printed(NULL, expected);
            OCL_FAIL("printed \"%s\", not \"%s\"", text, expected);
        }
    const cl_int *status = ocl_read(buf[0]);
    OCL_CHECK("status")
        OCL_ASSERT_EQUAL(*status, 0);
}

OCL_SIMPLE_CASE(spirv_printf, "Prints a number and a vector from SPIR-V.")

OCL_CLAUSE("OpenCL.std, Misc instructions")
