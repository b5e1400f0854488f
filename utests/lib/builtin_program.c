#include "utests/lib/builtin_program.h"

/* Some drivers pay for each program; others compile all of one for the sake of a single kernel. */
enum { KERNELS_PER_PROGRAM = 10 };

bool ocl_builtin_applies(const struct ocl_builtin_table *table, size_t row,
                         const struct ocl_type *type)
{
    return ocl_type_in(type, table->rows[row].types ? table->rows[row].types : table->types);
}

struct ocl_text ocl_builtin_start_source(const struct ocl_type *type)
{
    struct ocl_text source = {0};

    ocl_append(&source, "%s%s", ocl_type_pragma(&ocl_types[OCL_DOUBLE]),
               type->size < 8 ? ocl_type_pragma(type) : "");
    return source;
}

/* The kernel call_row, whose last argument chooses among the rows. */
static void append_shared_kernel(struct ocl_text *source, const struct ocl_builtin_table *table,
                                 size_t first, size_t end, const struct ocl_type *type)
{
    struct ocl_builtin choice = table->rows[first];
    struct ocl_text expression = {0};

    for (size_t row = first; row < end; row++) {
        const struct ocl_signature signature = ocl_builtin_parse(&table->rows[row], type);
        const char *call = ocl_builtin_call_text(&signature);
        if (row + 1 < end)
            ocl_append(&expression, "row == %zu ? %s :\n            ", row, call);
        else
            ocl_append(&expression, "%s", call);
    }
    choice.expression = expression.chars;
    struct ocl_signature signature = ocl_builtin_parse(&choice, type);
    signature.name = "row";
    signature.takes_row = true;
    ocl_builtin_append_kernel(source, &signature);
}

static const char *source_of(const struct ocl_builtin_table *table, size_t first, size_t count,
                             const struct ocl_type *type)
{
    const size_t end = ocl_min(first + count, table->count);
    struct ocl_text source = ocl_builtin_start_source(type);

    if (table->share_kernel && first < end) {
        append_shared_kernel(&source, table, first, end, type);
        return source.chars;
    }
    for (size_t row = first; row < end; row++) {
        if (!ocl_builtin_applies(table, row, type))
            continue;
        const struct ocl_signature signature = ocl_builtin_parse(&table->rows[row], type);
        if (!signature.result.type || ocl_has_type(signature.result.type))
            ocl_builtin_append_kernel(&source, &signature);
    }
    return source.chars;
}

void ocl_builtin_choose_kernel(const struct ocl_builtin_table *table, size_t row,
                               const struct ocl_signature *signature, const char *options)
{
    const size_t first = row - row % KERNELS_PER_PROGRAM;
    const char *parts[KERNELS_PER_PROGRAM + 1] = {0};

    for (size_t i = 0; i < KERNELS_PER_PROGRAM; i++)
        parts[i] = source_of(table, first + i, 1, signature->type);
    ocl_build_shared(source_of(table, first, KERNELS_PER_PROGRAM, signature->type), parts,
                     row - first, options);
    ocl_kernel(ocl_format("call_%s", table->share_kernel ? "row" : signature->name));
    if (table->share_kernel)
        OCL_ARG(ocl_builtin_buffers(signature) + 1, (cl_uint){row});
}

struct ocl_signature ocl_builtin_swept(const struct ocl_builtin_table *table, size_t row,
                                       const struct ocl_type *type)
{
    if (!ocl_builtin_applies(table, row, type))
        return (struct ocl_signature){0};
    struct ocl_signature signature = ocl_builtin_parse(&table->rows[row], type);
    bool has_width = false;

    signature.in_sweep = true;
    for (int i = 0; i < OCL_WIDTH_COUNT; i++)
        has_width |= ocl_builtin_has_width(&signature, ocl_widths[i]);
    /* Only a kernel can declare a local array, and the rows are in functions. */
    if (!has_width || ocl_builtin_local_bytes(&signature) ||
        (signature.result.type && !ocl_has_type(signature.result.type)))
        return (struct ocl_signature){0};
    return signature;
}

/* NULL if no row is in it. It has no switch, as some compilers limit the number of cases. */
static const char *sweep_source(const struct ocl_builtin_table *table, size_t first, size_t end,
                                const struct ocl_type *type)
{
    struct ocl_text source = ocl_builtin_start_source(type), calls = {0}, parameters = {0};

    for (size_t row = first; row < end; row++) {
        struct ocl_signature signature = ocl_builtin_swept(table, row, type);
        if (!signature.function)
            continue;
        signature.name = ocl_format("%s_of_%s", signature.name, type->name);
        ocl_builtin_append_function(&source, &signature);
        ocl_append(&calls, "    if (row == %zu)\n        call_%s(", row, signature.name);
        for (int i = 0; i < ocl_builtin_buffers(&signature); i++)
            ocl_append(&calls, "buffer%d, ", i);
        ocl_append(&calls, "count, get_global_id(0));\n");
    }
    if (!calls.length)
        return NULL;
    for (int i = 0; i < OCL_BUILTIN_BUFFERS; i++)
        ocl_append(&parameters, "global void *buffer%d, ", i);
    ocl_append(&source, "kernel void sweep_%s(%suint count, uint row)\n{\n%s}\n", type->name,
               parameters.chars, calls.chars);
    return source.chars;
}

/* Types share a program, which costs more than a kernel does. But a worker that follows a failure
 * builds it again, so it must not be too large. */
static bool share_sweep_program(const struct ocl_type *first, const struct ocl_type *second)
{
    return first == second ||
           (ocl_type_in(first, OCL_INTEGERS) && ocl_type_in(second, OCL_INTEGERS)) ||
           (ocl_type_in(first, OCL_FLOATS) && ocl_type_in(second, OCL_FLOATS));
}

static bool each_row_builds(const struct ocl_builtin_table *table, const struct ocl_type *type,
                            const char *options)
{
    for (size_t row = 0; row < table->count; row++) {
        const char *source = sweep_source(table, row, row + 1, type);
        if (source && !ocl_builds(source, options))
            return false;
    }
    return true;
}

/* A case starts again after each check that fails, and a worker keeps fewer programs than a table
 * can have rows. So the last finding is remembered. */
static bool has_row_that_fails_to_build(const struct ocl_builtin_table *table,
                                        const struct ocl_type *type, const char *whole,
                                        const char *part, const char *options)
{
    static char *found;
    const char *build = ocl_format("%s\n%s", options ? options : "", part);

    if (found && strcmp(found, build) == 0)
        return true;
    if (ocl_builds(whole, options) || ocl_builds(part, options) ||
        each_row_builds(table, type, options))
        return false;
    free(found);
    found = strdup(build);
    return true;
}

bool ocl_builtin_choose_sweep(const struct ocl_builtin_table *table, const struct ocl_type *type,
                              const char *options)
{
    const char *parts[OCL_TYPE_COUNT + 1] = {0};
    struct ocl_text whole = {0};
    size_t count = 0, own = SIZE_MAX;

    for (const struct ocl_type *each = ocl_types; each < ocl_types + OCL_TYPE_COUNT; each++) {
        parts[count] = share_sweep_program(each, type) && ocl_has_type(each)
                           ? sweep_source(table, 0, table->count, each)
                           : NULL;
        if (!parts[count])
            continue;
        own = each == type ? count : own;
        ocl_append(&whole, "%s", parts[count++]);
    }
    if (own == SIZE_MAX)
        ocl_skip("a sweep can call none of these functions on %s", type->name);
    if (has_row_that_fails_to_build(table, type, whole.chars, parts[own], options))
        return false;
    ocl_build_shared(whole.chars, parts, own, options);
    ocl_kernel(ocl_format("sweep_%s", type->name));
    return true;
}

void ocl_builtin_choose_sweep_of_row(const struct ocl_builtin_table *table, size_t row,
                                     const struct ocl_type *type, const char *options)
{
    ocl_build(sweep_source(table, row, row + 1, type), options);
    ocl_kernel(ocl_format("sweep_%s", type->name));
}
