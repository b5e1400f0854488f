/* Structs of two members, as the host lays them out: by value, and in arrays in buffers. Calling
 * conventions pass the small ones in registers, each shape in its own way. */
#include "element_type.h"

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
    {"packed", "char", "long", "__attribute__((packed))", 1, 1, 8, 9},
    {"aligned", "short", "int", "__attribute__((aligned(32)))", 2, 4, 4, 32},
};

enum { COPIES = 3 };

static const char *all_kernels(void)
{
    struct ocl_text source = {0};
    ocl_append(&source, "%s", ocl_kernel_source("compiler_struct_layout.cl"));
    for (const struct layout *row = layouts; row < layouts + OCL_COUNT(layouts); row++)
        ocl_append(&source, "struct %s s_%s { %s first; %s last; };\nCOPIER(copy_%s, s_%s)\n",
                   row->attribute, row->name, row->first, row->last, row->name, row->name);
    return source.chars;
}

static void compiler_struct_layout(void)
{
    static const char *const origins[COPIES] = {"an argument", "global memory", "constant memory"};
    const struct layout *layout = ocl_data();
    const size_t bytes = COPIES * layout->size;
    const unsigned char *structs = random_elements(bytes);
    const cl_uchar before = 0xa1, after = 0xb2;

    ocl_build(all_kernels(), NULL);
    ocl_kernel(ocl_format("copy_%s", layout->name));
    buf[0] = ocl_input_buffer(structs, bytes);
    buf[1] = ocl_output_buffer(bytes);
    buf[2] = ocl_output_buffer(4 * sizeof(cl_uint));
    OCL_ARG(0, before);
    OCL_SET_ARG(1, layout->size, structs);
    OCL_ARG(2, after);
    OCL_ARG(3, buf[0]);
    OCL_ARG(4, buf[0]);
    OCL_ARG(5, buf[1]);
    OCL_ARG(6, buf[2]);
    globals[0] = 1;
    OCL_NDRANGE(1);

    const cl_uint *facts = ocl_read(buf[2]);
    const size_t size = facts[0], last_offset = facts[1];
    OCL_ASSERT_EQUAL(size, layout->size);
    OCL_ASSERT_EQUAL(last_offset, layout->last_offset);
    OCL_ASSERT_EQUAL(facts[2], before);
    OCL_ASSERT_EQUAL(facts[3], after);
    const unsigned char *copies = ocl_read(buf[1]);
    for (size_t i = 0; i < COPIES; i++) {
        const size_t first = i * size, last = first + last_offset;
        ocl_trying("the struct from %s", origins[i]);
        OCL_ASSERT_BYTES(copies + first, structs + first, layout->first_size);
        OCL_ASSERT_BYTES(copies + last, structs + last, layout->last_size);
    }
}

OCL_CASE(compiler_struct_layout, "Sizes and offsets of structs, passed by value and in buffers.")
{
    for (size_t i = 0; i < OCL_COUNT(layouts); i++)
        OCL_UTEST(layouts[i].name, .data = &layouts[i]);
}
