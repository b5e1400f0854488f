#include "utests/lib/spirv_rows.h"

enum { EDGES = 8, PREFERRED_GROUP = 8 };

struct ocl_spirv_rows *ocl_spirv_rows(int minor)
{
    static const cl_uint integers[EDGES] = {0, 1, 7, 0xffff, INT32_MAX, 1U << 31, -7U, -1U};
    static const float floats[EDGES] = {0, -0.0F, 1, -1.5F, FLT_MAX, INFINITY, -INFINITY, NAN};
    struct ocl_spirv_rows *table = ocl_alloc_zeroed(sizeof *table);
    table->module.minor = minor;
    for (size_t i = 0; i < OCL_SPIRV_ITEMS; i++) {
        struct ocl_spirv_input *input = &table->inputs[i];
        const bool is_edge = i / EDGES < EDGES;
        input->x = is_edge ? integers[i / EDGES] : ocl_random();
        input->y = is_edge ? integers[i % EDGES] : ocl_random();
        input->f = is_edge ? floats[i / EDGES] : (float)(cl_short)ocl_random() / 8;
        input->g = is_edge ? floats[i % EDGES] : (float)(cl_short)ocl_random() / 8;
    }
    const size_t most =
        ocl_min(ocl_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE), *ocl_max_group_sides());
    for (locals[0] = PREFERRED_GROUP; locals[0] > most;)
        locals[0] /= 2;
    return table;
}

cl_uint *ocl_spirv_add_row(struct ocl_spirv_rows *table, const char *name, const char *assembly)
{
    OCL_ASSERT(table->count < OCL_SPIRV_MOST_ROWS);
    struct ocl_spirv_row *row = &table->rows[table->count++];
    row->name = name;
    row->assembly = assembly;
    return row->expected;
}

struct ocl_spirv *ocl_spirv_write_rows(struct ocl_spirv_rows *table)
{
    struct ocl_spirv *module = &table->module;
    ocl_spirv_begin_kernel(
        module, "rows",
        ocl_format("%%global_u32x4 %%in, %%global_u32 %%out, %%global_u32 %%cells, %s",
                   table->parameters ? table->parameters : ""));
    ocl_spirv_add(module, "%%i = %s %%u32 %%id; %s",
                  ocl_device_number(CL_DEVICE_ADDRESS_BITS) > 32 ? "OpUConvert" : "OpCopyObject",
                  "%mine = OpInBoundsPtrAccessChain %global_u32x4 %in %id;"
                  "%words = OpLoad %u32x4 %mine; %reals = OpBitcast %f32x4 %words;"
                  "%x = OpCompositeExtract %u32 %words 0; %y = OpCompositeExtract %u32 %words 1;"
                  "%f = OpCompositeExtract %f32 %reals 2; %g = OpCompositeExtract %f32 %reals 3");
    for (size_t row = 0; row < table->count; row++) {
        module->scope++;
        ocl_spirv_add(
            module,
            "OpBranch $start; $start = OpLabel; $slot = OpIAdd %%size %%id %%size_%zu;"
            "$cell_index = OpIMul %%size $slot %%size_%d;"
            "$cell = OpInBoundsPtrAccessChain %%global_u32 %%cells $cell_index; %s;"
            "$result = OpInBoundsPtrAccessChain %%global_u32 %%out $slot; OpStore $result $r",
            row * OCL_SPIRV_ITEMS, OCL_SPIRV_CELL, table->rows[row].assembly);
    }
    ocl_spirv_end_kernel(module);
    return module;
}

void(ocl_spirv_launch_rows)(const struct ocl_spirv_rows *table)
{
    const size_t results = table->count * OCL_SPIRV_ITEMS;
    cl_uint *cells = ocl_alloc(results * OCL_SPIRV_CELL * sizeof *cells);
    for (size_t at = 0; at < results * OCL_SPIRV_CELL; at++) {
        const struct ocl_spirv_input *input = &table->inputs[at / OCL_SPIRV_CELL % OCL_SPIRV_ITEMS];
        cells[at] = at % 2 ? input->y : input->x;
    }
    buf[0] = ocl_input_buffer(table->inputs, sizeof table->inputs);
    buf[1] = ocl_output_buffer(results * sizeof(cl_uint));
    buf[2] = ocl_input_buffer(cells, results * OCL_SPIRV_CELL * sizeof *cells);
    for (int i = 0; buf[i]; i++)
        OCL_ARG(i, buf[i]);
    ocl_require_group_size(locals[0]);
    globals[0] = OCL_SPIRV_ITEMS;
    OCL_NDRANGE(1);

    const cl_uint *out = ocl_read(buf[1]);
    for (const struct ocl_spirv_row *row = table->rows; row < table->rows + table->count; row++) {
        struct ocl_tally tally = {0};
        for (size_t i = 0; i < OCL_SPIRV_ITEMS; i++, out++) {
            const struct ocl_spirv_input *input = &table->inputs[i];
            if (*out == row->expected[i])
                continue;
            ocl_give_range(&tally, out, sizeof *out, row->expected[i], row->expected[i]);
            ocl_tally_wrong(
                &tally, "$r is %#x and should be %#x, with i=%zu x=%#x y=%#x f=%g g=%g, in:\n%s",
                *out, row->expected[i], i, input->x, input->y, input->f, input->g, row->assembly);
        }
        OCL_CHECK_TALLY(&tally, OCL_SPIRV_ITEMS, "%s", row->name);
    }
}

void(ocl_spirv_check_rows)(struct ocl_spirv_rows *table)
{
    ocl_spirv_build(ocl_spirv_write_rows(table));
    ocl_kernel("rows");
    ocl_spirv_launch_rows(table);
}

static void check_family(void)
{
    const struct ocl_spirv_family *family = ocl_axis_row("family");
    if (family->extension)
        ocl_require_extension(family->extension);
    struct ocl_spirv_rows *table = ocl_spirv_rows(family->minor);
    family->add_rows(table);
    ocl_spirv_check_rows(table);
}

void ocl_spirv_declare_families(const struct ocl_spirv_family *families, size_t count)
{
    OCL_AXIS_OF(family, families, count)
        OCL_UTEST("{family}", .run = check_family,
                  .covers = family->extension ? family->extension
                                              : ocl_format("SPIR-V_1.%d", family->minor));
}
