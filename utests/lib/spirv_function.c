#include "utests/lib/spirv_function.h"

#include "utests/lib/builtin_kernel.h"
#include "utests/lib/spirv_module.h"

/* Without cl_khr_fp16, a half is only ever moved as bits. */
static const char *type_of(const struct ocl_operand *operand, int width)
{
    const bool is_half = operand->type == &ocl_types[OCL_HALF];
    return ocl_spirv_type(is_half ? &ocl_types[OCL_USHORT] : operand->type,
                          operand->is_scalar ? 1 : width);
}

static const char *filled_in(const struct ocl_signature *signature, int width)
{
    struct ocl_text text = {0};
    for (const char *at = signature->function->expression; *at; at++) {
        if (*at != '@')
            ocl_append(&text, "%c", *at);
        else if (*++at == 'N')
            ocl_append(&text, "%d", width);
        else if (*at == 'B')
            ocl_append(&text, "%%bool%s%s", width > 1 ? "x" : "", ocl_width_suffix(width));
        else
            ocl_append(&text, "%%%s",
                       type_of(*at == 'T' ? &signature->result : signature->operands, width));
    }
    return text.chars;
}

static void add_load(struct ocl_spirv *module, const struct ocl_operand *operand, char name,
                     int width)
{
    const int lanes = operand->is_scalar ? 1 : width;
    struct ocl_text all = {0};
    for (int lane = 0; lane < lanes; lane++) {
        const char *id = ocl_format("$%c%d", name, lane);
        ocl_spirv_add(module,
                      "%1$s_index = OpIAdd %%size $first %%size_%2$d;"
                      "%1$s_at = OpInBoundsPtrAccessChain %%global_%3$s %%%4$cs %1$s_index;"
                      "%1$s = OpLoad %%%3$s %1$s_at",
                      id, lane, type_of(operand, 1), name);
        ocl_append(&all, " %s", id);
    }
    ocl_spirv_add(module, "$%c = %s %%%s%s", name, lanes > 1 ? "Vector" : "OpCopyObject",
                  type_of(operand, width), all.chars);
}

/* Points $`id` at this work-item's element of the output %`id`. */
static void add_place(struct ocl_spirv *module, const struct ocl_operand *output, const char *id,
                      int width_index)
{
    const char *type = type_of(output, ocl_widths[width_index]), *scalar = type_of(output, 1);
    ocl_spirv_add(module,
                  "$%1$s_skip = OpIMul %%size %%elements %%size_%2$zu;"
                  "$%1$s_start = OpInBoundsPtrAccessChain %%global_%3$s %%%1$s $%1$s_skip;"
                  "$%1$s_array = %5$s %%global_%4$s $%1$s_start;"
                  "$%1$s = OpInBoundsPtrAccessChain %%global_%4$s $%1$s_array %%id",
                  id, ocl_builtin_output_start(1, width_index), scalar, type,
                  strcmp(type, scalar) != 0 ? "OpBitcast" : "OpCopyObject");
}

static void add_width(struct ocl_spirv *module, const struct ocl_signature *signature,
                      int width_index)
{
    const int width = module->scope = ocl_widths[width_index];
    ocl_spirv_add(module,
                  "$vectors = OpUDiv %%size %%elements %%size_%1$d;"
                  "$inside = OpULessThan %%bool %%id $vectors;"
                  "OpBranchConditional $inside $work $done; $work = OpLabel;"
                  "$first = OpIMul %%size %%id %%size_%1$d",
                  width);
    for (int i = 0; i < signature->arity; i++)
        add_load(module, &signature->operands[i], (char)('x' + i), width);
    if (signature->stored.type)
        add_place(module, &signature->stored, "out", width_index);
    ocl_spirv_add(module, "%s", filled_in(signature, width));
    if (signature->result.type) {
        add_place(module, &signature->result, "result", width_index);
        ocl_spirv_add(module, "OpStore $result $r");
    }
    ocl_spirv_add(module, "OpBranch $done; $done = OpLabel");
}

static void build(const struct ocl_builtin *row, const struct ocl_type *type)
{
    const struct ocl_signature signature = ocl_builtin_parse(row, type);
    struct ocl_text parameters = {0};
    for (int i = 0; i < signature.arity; i++)
        ocl_append(&parameters, "%%global_%s %%%cs, ", type_of(&signature.operands[i], 1), 'x' + i);
    if (signature.result.type)
        ocl_append(&parameters, "%%global_%s %%result, ", type_of(&signature.result, 1));
    if (signature.stored.type)
        ocl_append(&parameters, "%%global_%s %%out, ", type_of(&signature.stored, 1));
    ocl_append(&parameters, "%%u32 %%count");

    struct ocl_spirv module = {0};
    ocl_spirv_begin_kernel(&module, "call", parameters.chars);
    ocl_spirv_add(&module, "%%elements = %s %%size %%count",
                  ocl_device_number(CL_DEVICE_ADDRESS_BITS) > 32 ? "OpUConvert" : "OpCopyObject");
    for (int i = 0; i < OCL_WIDTH_COUNT; i++)
        if (ocl_builtin_has_width(&signature, ocl_widths[i]))
            add_width(&module, &signature, i);
    ocl_spirv_end_kernel(&module);
    ocl_spirv_build(&module);
    ocl_kernel("call");
}

static void check_function(void)
{
    ocl_builtin_check(&(struct ocl_builtin_table){.rows = ocl_data(), .count = 1, .build = build},
                      0, &ocl_types[ocl_axis(0)]);
}

void ocl_spirv_declare_function(const char *name, struct ocl_builtin row,
                                const struct ocl_type *type)
{
    row.widest = row.widest ? row.widest : 3;
    OCL_UTEST(name, .params = OCL_BUILTIN_PARAMS,
              .data = memcpy(ocl_alloc(sizeof row), &row, sizeof row),
              .axes = {(int)(type - ocl_types)}, .run = check_function, .harmless = true);
}

struct ocl_builtin ocl_spirv_row_of(const char *case_name, const char *variant,
                                    const struct ocl_type **type)
{
    size_t count;
    const struct ocl_builtin_table *table = ocl_declared_variants(case_name, &count)->data;
    const struct ocl_builtin *rows = table->rows;
    OCL_FOR_EACH_TYPE(each, OCL_ALL_TYPES)
        for (const struct ocl_builtin *row = rows; row < rows + table->count; row++)
            if (ocl_type_in(each, row->types ? row->types : table->types) &&
                strcmp(ocl_format("%s_%s", ocl_builtin_parse(row, each).name, each->name),
                       variant) == 0) {
                *type = each;
                return *row;
            }
    ocl_fail("%s/%s is no row of a table", case_name, variant);
}
