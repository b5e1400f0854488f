#include "utests/lib/builtin_kernel.h"

static const struct ocl_type *type_named(const char *word, const struct ocl_type *gentype)
{
    if (strcmp(word, "gentype") == 0 || strcmp(word, "sgentype") == 0)
        return gentype;
    if (strcmp(word, "igentype") == 0 || strcmp(word, "ugentype") == 0)
        return ocl_integer_type(gentype->size, word[0] == 'i');
    if (strcmp(word, "wgentype") == 0)
        return ocl_integer_type(2 * gentype->size, gentype->lowest < 0);
    for (const struct ocl_type *type = ocl_types; type < ocl_types + OCL_TYPE_COUNT; type++)
        if (strncmp(word, type->name, strlen(type->name)) == 0)
            return type;
    return NULL;
}

static struct ocl_operand operand_named(const char *word, const struct ocl_type *gentype)
{
    const struct ocl_type *type = type_named(word, gentype);

    if (!type)
        return (struct ocl_operand){0};
    /* Without cl_khr_fp16, half has no vectors and no variables. */
    const bool as_bits = type == &ocl_types[OCL_HALF] && type != gentype;
    return (struct ocl_operand){type, !strcmp(word, "sgentype") || !strcmp(word, type->name),
                                as_bits ? "ushort" : type->name};
}

static void add_word(struct ocl_signature *signature, const char *word)
{
    const struct ocl_operand operand = operand_named(word, signature->type);

    if (!operand.type) {
        signature->space = word;
    } else if (signature->space) {
        signature->stored = operand;
    } else {
        OCL_ASSERT(signature->arity < OCL_MAX_OPERANDS);
        signature->operands[signature->arity++] = operand;
        signature->has_scalar_operand |= operand.is_scalar;
    }
}

static const char *with_width(const char *text, int width)
{
    struct ocl_text replaced = {0};

    for (const char *mark; (mark = strchr(text, '#')); text = mark + 1)
        ocl_append(&replaced, "%.*s%s", (int)(mark - text), text, ocl_width_suffix(width));
    return replaced.length ? ocl_format("%s%s", replaced.chars, text) : text;
}

/* Whether another overload takes vectors where this one takes scalars. */
static bool is_scalar_overload(const struct ocl_signature *signature)
{
    return signature->has_scalar_operand && !signature->function->keeps_scalars;
}

struct ocl_signature ocl_builtin_parse(const struct ocl_builtin *function,
                                       const struct ocl_type *type)
{
    static const char separators[] = " (,*)";
    struct ocl_signature signature = {.function = function, .type = type};
    char *words = ocl_format("%s", function->prototype), *rest;

    signature.result = operand_named(strtok_r(words, separators, &rest), type);
    if (signature.result.type)
        signature.result.storage = signature.result.type->name;
    signature.callee = strtok_r(NULL, separators, &rest);
    for (const char *word; (word = strtok_r(NULL, separators, &rest));)
        add_word(&signature, word);
    const char *overload = is_scalar_overload(&signature) ? "scalar" : signature.space;
    signature.name = function->name ? function->name : with_width(signature.callee, 1);
    if (overload)
        signature.name = ocl_format("%s_%s", signature.name, overload);
    return signature;
}

bool ocl_builtin_has_width(const struct ocl_signature *signature, int width)
{
    const struct ocl_builtin *function = signature->function;

    /* At width 1, an overload for scalars beside vectors is the plain function. */
    if (is_scalar_overload(signature) && width == 1)
        return false;
    if (signature->in_sweep && width != 1 && width != 3)
        return false;
    return width >= function->narrowest && (!function->widest || width <= function->widest);
}

static bool stores_to(const struct ocl_signature *signature, const char *space)
{
    return signature->stored.type && strcmp(signature->space, space) == 0;
}

size_t ocl_builtin_local_bytes(const struct ocl_signature *signature)
{
    const size_t elements = OCL_BUILTIN_GROUP_SIZE * (1 + 2 + 4 + 4 + 8 + 16);
    return stores_to(signature, "local") ? elements * signature->stored.type->size : 0;
}

static const char *type_at(const struct ocl_operand *operand, int width)
{
    return ocl_format("%s%s", operand->storage, ocl_width_suffix(operand->is_scalar ? 1 : width));
}

/* Plain pointers, so that a fault in vloadn or vstoren fails only their own cases. */
static const char *loaded(const struct ocl_operand *operand, char name, int width)
{
    const char *type = type_at(operand, width);

    if (operand->is_scalar)
        return ocl_format("%cs[%d * i]", name, width);
    if (width == 3)
        return ocl_format("(%s)(%cs[3 * i], %cs[3 * i + 1], %cs[3 * i + 2])", type, name, name,
                          name);
    return ocl_format("((global const %s *)%cs)[i]", type, name);
}

static const char *element_of(const struct ocl_operand *output, const char *array, int width_index)
{
    return ocl_format("((global %s *)(%s + %zu * count))[i]",
                      type_at(output, ocl_widths[width_index]), array,
                      ocl_builtin_output_start(1, width_index));
}

const char *ocl_builtin_call_text(const struct ocl_signature *signature)
{
    static const char *const arguments[] = {"", "x", "x, y", "x, y, z"};
    const char *expression = signature->function->expression;

    if (expression)
        return expression;
    return ocl_format("%s(%s%s)", signature->callee, arguments[signature->arity],
                      signature->space ? ", out" : "");
}

static void append_width(struct ocl_text *source, const struct ocl_signature *signature,
                         int width_index)
{
    const int width = ocl_widths[width_index];
    const struct ocl_operand *stored = &signature->stored;
    const bool local = stores_to(signature, "local"),
               copies = local || stores_to(signature, "private");

    if (copies)
        ocl_append(source, "    %s %s place%d[%d];\n", signature->space, type_at(stored, width),
                   width, local ? OCL_BUILTIN_GROUP_SIZE : 1);
    ocl_append(source, "    if (i < count / %d) {\n", width);
    for (int i = 0; i < signature->arity; i++)
        ocl_append(source, "        %s %c = %s;\n", type_at(&signature->operands[i], width),
                   'x' + i, loaded(&signature->operands[i], 'x' + i, width));
    if (stored->type)
        ocl_append(source, "        %s %s *out = &%s;\n", signature->space, type_at(stored, width),
                   copies ? ocl_format("place%d[%s]", width, local ? "get_local_id(0)" : "0")
                          : element_of(stored, "stored", width_index));
    ocl_append(source, "        ");
    if (signature->result.type)
        ocl_append(source, "%s = ", element_of(&signature->result, "results", width_index));
    ocl_append(source, "%s;\n", with_width(ocl_builtin_call_text(signature), width));
    if (copies)
        ocl_append(source, "        %s = *out;\n", element_of(stored, "stored", width_index));
    ocl_append(source, "    }\n");
}

/* The arguments that the kernel and its helper share, declared or by name alone. */
static const char *parameters_of(const struct ocl_signature *signature, bool declared)
{
    struct ocl_text list = {0};

    for (int i = 0; i < signature->arity; i++)
        ocl_append(&list, "%s%cs, ",
                   declared ? ocl_format("global const %s *", signature->operands[i].storage) : "",
                   'x' + i);
    if (signature->result.type)
        ocl_append(&list, "%sresults, ",
                   declared ? ocl_format("global %s *", signature->result.storage) : "");
    if (signature->stored.type)
        ocl_append(&list, "%sstored, ",
                   declared ? ocl_format("global %s *", signature->stored.storage) : "");
    ocl_append(&list, "%scount", declared ? "uint " : "");
    if (signature->takes_row)
        ocl_append(&list, ", %srow", declared ? "uint " : "");
    return list.chars;
}

static void enable_result_type(struct ocl_text *source, const struct ocl_signature *signature)
{
    if (signature->result.type == &ocl_types[OCL_HALF] && signature->type != signature->result.type)
        ocl_append(source, "%s", ocl_type_pragma(signature->result.type));
}

static void append_helper(struct ocl_text *source, const struct ocl_signature *signature,
                          const char *prefix, const char *body)
{
    ocl_append(source, "__attribute__((noinline)) void %s_%s(%s, size_t i)\n{\n%s}\n", prefix,
               signature->name, parameters_of(signature, true), body);
}

void ocl_builtin_append_function(struct ocl_text *source, const struct ocl_signature *signature)
{
    struct ocl_text body = {0};

    for (int i = 0; i < OCL_WIDTH_COUNT; i++)
        if (ocl_builtin_has_width(signature, ocl_widths[i]))
            append_width(&body, signature, i);
    enable_result_type(source, signature);
    append_helper(source, signature, "call", body.chars);
}

/* PoCL generates a kernel's code three times, and a function's once. So only the narrowest width
 * stays in the kernel, where a driver can vectorize it across work-items. Local arrays can be
 * declared nowhere else. */
void ocl_builtin_append_kernel(struct ocl_text *source, const struct ocl_signature *signature)
{
    const char *name = signature->name, *parameters = parameters_of(signature, true);
    struct ocl_text body = {0}, wider = {0};

    for (int i = 0; i < OCL_WIDTH_COUNT; i++)
        if (ocl_builtin_has_width(signature, ocl_widths[i]))
            append_width(body.length && !stores_to(signature, "local") ? &wider : &body, signature,
                         i);
    enable_result_type(source, signature);
    if (wider.length) {
        append_helper(source, signature, "wider", wider.chars);
        ocl_append(&body, "    wider_%s(%s, i);\n", name, parameters_of(signature, false));
    }
    ocl_append(source, "kernel void call_%s(%s)\n{\n    size_t i = get_global_id(0);\n%s}\n", name,
               parameters, body.length ? body.chars : "");
}
