#include "source.h"

static const char operand_names[] = "xyz";

/* Without cl_khr_fp16, half has no vectors and no variables. */
static const char *storage_name(const struct builtin_parameter *parameter)
{
    return parameter->type == &builtin_types[BUILTIN_HALF] ? "ushort" : parameter->type->name;
}

static const char *suffix_of(const struct builtin_parameter *parameter, int width)
{
    return builtin_width_suffix(parameter->is_scalar ? 1 : width);
}

static bool stores_to(const struct builtin_signature *signature, const char *space)
{
    return signature->stored.type && strcmp(signature->space, space) == 0;
}

/* Plain pointers, so that a fault in vloadn or vstoren fails only their own cases. */
static void append_load(struct ocl_text *source, const struct builtin_parameter *operand, char name,
                        int width)
{
    const char *type = storage_name(operand), *suffix = suffix_of(operand, width);

    ocl_append(source, "        %s%s %c = ", type, suffix, name);
    if (operand->is_scalar)
        ocl_append(source, "%cs[%d * i];\n", name, width);
    else if (width == 3)
        ocl_append(source, "(%s3)(%cs[3 * i], %cs[3 * i + 1], %cs[3 * i + 2]);\n", type, name, name,
                   name);
    else
        ocl_append(source, "((global const %s%s *)%cs)[i];\n", type, suffix, name);
}

static void append_output_element(struct ocl_text *source, const struct builtin_parameter *output,
                                  const char *array, int width_index)
{
    ocl_append(source, "((global %s%s *)(%s + %zu * count))[i]", storage_name(output),
               suffix_of(output, builtin_widths[width_index]), array,
               builtin_output_start(1, width_index));
}

static void append_with_width(struct ocl_text *source, const char *text, int width)
{
    for (const char *mark; (mark = strchr(text, '#')); text = mark + 1)
        ocl_append(source, "%.*s%s", (int)(mark - text), text, builtin_width_suffix(width));
    ocl_append(source, "%s", text);
}

static void append_call(struct ocl_text *source, const struct builtin_signature *signature,
                        int width)
{
    static const char *const arguments[] = {"", "x", "x, y", "x, y, z"};

    if (signature->function->expression) {
        append_with_width(source, signature->function->expression, width);
        return;
    }
    append_with_width(source, signature->callee, width);
    ocl_append(source, "(%s%s)", arguments[signature->arity], signature->space ? ", out" : "");
}

static void append_pointer(struct ocl_text *source, const struct builtin_signature *signature,
                           int width_index)
{
    const int width = builtin_widths[width_index];

    ocl_append(source, "        %s %s%s *out = &", signature->space,
               storage_name(&signature->stored), builtin_width_suffix(width));
    if (stores_to(signature, "global"))
        append_output_element(source, &signature->stored, "stored", width_index);
    else
        ocl_append(source, "place%d[%s]", width,
                   stores_to(signature, "local") ? "get_local_id(0)" : "0");
    ocl_append(source, ";\n");
}

static void append_width(struct ocl_text *source, const struct builtin_signature *signature,
                         int width_index)
{
    const int width = builtin_widths[width_index];

    if (signature->stored.type && !stores_to(signature, "global"))
        ocl_append(source, "    %s %s%s place%d[%d];\n", signature->space,
                   storage_name(&signature->stored), builtin_width_suffix(width), width,
                   stores_to(signature, "local") ? BUILTIN_GROUP_SIZE : 1);
    ocl_append(source, "    if (i < count / %d) {\n", width);
    for (int i = 0; i < signature->arity; i++)
        append_load(source, &signature->operands[i], operand_names[i], width);
    if (signature->stored.type)
        append_pointer(source, signature, width_index);

    ocl_append(source, "        ");
    if (signature->result.type) {
        append_output_element(source, &signature->result, "results", width_index);
        ocl_append(source, " = ");
    }
    append_call(source, signature, width);
    if (signature->stored.type && !stores_to(signature, "global")) {
        ocl_append(source, ";\n        ");
        append_output_element(source, &signature->stored, "stored", width_index);
        ocl_append(source, " = *out");
    }
    ocl_append(source, ";\n    }\n");
}

const char *builtin_kernel_name(const struct builtin_signature *signature)
{
    return ocl_format("call_%s", signature->name);
}

void builtin_append_kernel(struct ocl_text *source, const struct builtin_signature *signature)
{
    ocl_append(source, "kernel void %s(", builtin_kernel_name(signature));
    for (int i = 0; i < signature->arity; i++)
        ocl_append(source, "global const %s *%cs, ", storage_name(&signature->operands[i]),
                   operand_names[i]);
    if (signature->result.type)
        ocl_append(source, "global %s *results, ", storage_name(&signature->result));
    if (signature->stored.type)
        ocl_append(source, "global %s *stored, ", storage_name(&signature->stored));
    ocl_append(source, "uint count)\n{\n    size_t i = get_global_id(0);\n");
    for (int i = 0; i < BUILTIN_WIDTH_COUNT; i++)
        if (builtin_has_width(signature, builtin_widths[i]))
            append_width(source, signature, i);
    ocl_append(source, "}\n");
}
