/* Structs of two members, as the host lays them out: by value, and in arrays in buffers. Calling
 * conventions pass the small ones in registers, each shape in its own way. */
#include "utests/lib/types.h"

static const struct layout {
    const char *name, *first, *last, *attribute;
    size_t first_size, last_offset, last_size, size;
} layouts[] = {
    {"char_char", "char", "char", "", 1, 1, 1, 2},
    {"char_short3", "char", "short3", "", 1, 8, 6, 16},
    {"float_float", "float", "float", "", 4, 4, 4, 8},
    {"float2_int", "float2", "int", "", 8, 8, 4, 16},
    {"long_char", "long", "char", "", 8, 8, 1, 16},
    {"float3_float", "float3", "float", "", 12, 16, 4, 32},
    {"char_long16", "char", "long16", "", 1, 128, 128, 256},
    {"array_short", "struct { char a[3]; }", "short", "", 3, 4, 2, 6},
    {"char_union", "char", "union { char a[16]; int2 b; }", "", 1, 8, 16, 24},
    {"packed", "char", "int", "__attribute__((packed))", 1, 1, 4, 5},
    {"aligned", "short", "int", "__attribute__((aligned(32)))", 2, 4, 4, 32},
};

enum { COPIES = 3 };

static bool suits_device(const struct layout *layout)
{
    return !strstr(layout->name, "long") || ocl_has_int64();
}

/* A kernel for one layout, or for all if that is NULL. */
static const char *source_of(const struct layout *only)
{
    struct ocl_text source = {0};
    ocl_append(&source, "%s", ocl_kernel_source("compiler_struct_layout.cl"));
    for (const struct layout *row = layouts; row < layouts + OCL_COUNT(layouts); row++)
        if ((!only || row == only) && suits_device(row))
            ocl_append(&source, "struct %s s_%s { %s first; %s last; };\nCOPIER(copy_%s, s_%s)\n",
                       row->attribute, row->name, row->first, row->last, row->name, row->name);
    return source.chars;
}

static void compiler_struct_layout(void)
{
    static const char *const origins[COPIES] = {"from_argument", "from_global", "from_constant"};
    const struct layout *layout = ocl_axis_row("layout");
    const size_t bytes = COPIES * layout->size;
    const unsigned char *structs = ocl_random_elements(&ocl_types[OCL_FLOAT], bytes);
    const cl_uchar before = 0xa1, after = 0xb2;

    if (!suits_device(layout))
        ocl_require_int64();
    if (2 * layout->size + 5 * sizeof(cl_ulong) > ocl_device_number(CL_DEVICE_MAX_PARAMETER_SIZE))
        ocl_skip("the device takes too few bytes of arguments");
    const char *parts[OCL_COUNT(layouts) + 1] = {0};
    for (size_t i = 0; i < OCL_COUNT(layouts); i++)
        parts[i] = source_of(&layouts[i]);
    ocl_build_shared(source_of(NULL), parts, layout - layouts, NULL);
    ocl_kernel(ocl_format("copy_%s", layout->name));
    buf[0] = ocl_input_buffer(structs, bytes);
    buf[1] = ocl_output_buffer(bytes);
    buf[2] = ocl_output_buffer(4 * sizeof(cl_uint));
    OCL_ARG(0, before);
    OCL_ARG(2, after);
    OCL_ARG(3, buf[0]);
    OCL_ARG(4, buf[0]);
    OCL_ARG(5, buf[1]);
    OCL_ARG(6, buf[2]);
    cl_int status = clSetKernelArg(kernel, 1, layout->size, structs);
    OCL_CHECK("argument_size")
        OCL_ASSERT_ERROR(status, CL_SUCCESS, "Setting Kernel Arguments");
    if (status != CL_SUCCESS)
        return;
    globals[0] = 1;
    OCL_NDRANGE(1);

    const cl_uint *facts = ocl_read(buf[2]);
    const unsigned char *copies = ocl_read(buf[1]);
    OCL_CHECK("size")
        OCL_ASSERT_EQUAL(facts[0], layout->size);
    OCL_CHECK("offset")
        OCL_ASSERT_EQUAL(facts[1], layout->last_offset);
    OCL_CHECK("neighbouring_arguments")
        OCL_ASSERT_EACH_EQUAL(i, 2, (int)facts[2 + i], i == 0 ? before : after);
    for (size_t i = 0; i < COPIES; i++)
        OCL_CHECK("%s", origins[i]) {
            const size_t first = i * layout->size, last = first + layout->last_offset;
            OCL_ASSERT_BYTES(copies + first, structs + first, layout->first_size);
            OCL_ASSERT_BYTES(copies + last, structs + last, layout->last_size);
        }
}

OCL_CASE(compiler_struct_layout, "Sizes and offsets of structs, passed by value and in buffers.")
{
    OCL_AXIS(layout, layouts)
        OCL_UTEST("{layout}");
}

OCL_CLAUSE("OpenCL C, Alignment of Types; Specifying Attributes of Types")
