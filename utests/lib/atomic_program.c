#include "utests/lib/atomic_program.h"

#define FETCH(key, family, effect, operand)                                                        \
#key, OCL_ATOMIC_##family, effect, true, "atomic_fetch_" #key, "RETURNS(", ", " operand
#define COMPARE(family, strength, expected)                                                        \
#strength "_" #expected, OCL_ATOMIC_##family, 'c', true, "atomic_compare_exchange_" #strength, \
        "COMPARE_" #strength "(" #expected "_expected, ", ", " #expected "_expected, operand"

static const struct ocl_atomic_function functions[] = {
    {"init", OCL_ATOMIC_INIT, '=', false, "atomic_init", "(", ", operand"},
    {"store", OCL_ATOMIC_LOAD_STORE, '=', false, "atomic_store", "(", ", operand"},
    {"load", OCL_ATOMIC_LOAD_STORE, 'k', true, "atomic_load", "RETURNS(", ""},
    {"exchange", OCL_ATOMIC_LOAD_STORE, '=', true, "atomic_exchange", "RETURNS(", ", operand"},
    {COMPARE(COMPARE, strong, private)},
    {COMPARE(COMPARE, weak, private)},
    {COMPARE(COMPARE_SHARED, strong, global)},
    {COMPARE(COMPARE_SHARED, weak, global)},
    {COMPARE(COMPARE_SHARED, strong, local)},
    {COMPARE(COMPARE_SHARED, weak, local)},
    {FETCH(add, ADD, '+', "(M)operand")},
    {FETCH(sub, ADD, '-', "(M)operand")},
    {FETCH(min, MIN_MAX, '<', "operand")},
    {FETCH(max, MIN_MAX, '>', "operand")},
    {FETCH(and, BITWISE, '&', "operand")},
    {FETCH(or, BITWISE, '|', "operand")},
    {FETCH(xor, BITWISE, '^', "operand")},
    {"test_and_set", OCL_ATOMIC_FLAG, '1', true, "atomic_flag_test_and_set", "RETURNS(", ""},
    {"clear", OCL_ATOMIC_FLAG, '0', false, "atomic_flag_clear", "(", ""},
};

static bool takes_form(const struct ocl_atomic_function *function, struct ocl_atomic_form form)
{
    const bool acquires = form.order == OCL_ACQUIRE || form.order == OCL_ACQ_REL;
    const bool releases = form.order == OCL_RELEASE || form.order == OCL_ACQ_REL;

    /* atomic_init has no order, and stands under the form that every device has. */
    if (function->family == OCL_ATOMIC_INIT)
        return form.order == OCL_RELAXED && form.scope == OCL_SCOPE_WORK_GROUP;
    return (function->reads || !acquires) && (function->effect != 'k' || !releases);
}

/* The strongest order that a failed comparison may have. */
static enum ocl_memory_order failure_order(enum ocl_memory_order success)
{
    return success == OCL_RELEASE ? OCL_RELAXED : success == OCL_ACQ_REL ? OCL_ACQUIRE : success;
}

static void append_case(struct ocl_text *cases, const struct ocl_atomic_call *call)
{
    const struct ocl_atomic_function *function = call->function;
    const struct ocl_atomic_form form = call->form;
    const bool is_explicit = form.order != OCL_DEFAULT_ORDER && function->family != OCL_ATOMIC_INIT;

    ocl_append(cases, " \\\n    case %u: %s%s%s(%s_object%s", call->number, function->opening,
               function->built_in, is_explicit ? "_explicit" : "", ocl_atomic_spaces[call->space],
               function->operands);
    if (is_explicit)
        ocl_append(cases, ", memory_order_%s", ocl_memory_orders[form.order].name);
    if (is_explicit && function->effect == 'c')
        ocl_append(cases, ", memory_order_%s", ocl_memory_orders[failure_order(form.order)].name);
    if (is_explicit && form.scope != OCL_DEFAULT_SCOPE)
        ocl_append(cases, ", memory_scope_%s", ocl_memory_scopes[form.scope].name);
    ocl_append(cases, ")); break;");
}

/* Every call of the program that the device has. */
static struct ocl_atomic_call *list_calls(const struct ocl_atomic_test *test, size_t *count)
{
    struct ocl_atomic_call *calls =
        ocl_alloc(OCL_COUNT(functions) * OCL_ATOMIC_SPACE_COUNT * test->form_count * sizeof *calls);
    bool *has_form = ocl_alloc(test->form_count * sizeof *has_form);

    for (size_t i = 0; i < test->form_count; i++)
        has_form[i] = ocl_has_atomics(test->forms[i].order, test->forms[i].scope);
    *count = 0;
    for (int space = 0; space < OCL_ATOMIC_SPACE_COUNT; space++)
        for (size_t f = 0; f < OCL_COUNT(functions); f++) {
            if (!(test->families >> functions[f].family & 1) ||
                !ocl_has_atomic_family(test->type, functions[f].family, space))
                continue;
            for (size_t i = 0; i < test->form_count; i++)
                if (has_form[i] && takes_form(&functions[f], test->forms[i])) {
                    calls[*count] =
                        (struct ocl_atomic_call){&functions[f], space, test->forms[i], *count};
                    ++*count;
                }
        }
    return calls;
}

enum { EVERY_SPACE = -1 };

static bool is_among(const struct ocl_atomic_call *call, int families, int space)
{
    return (families >> call->function->family & 1) &&
           (space == EVERY_SPACE || (int)call->space == space);
}

/* The source with only the calls of those families in that space; NULL if there are none. */
static const char *source_for(const char *prelude, const char *body,
                              const struct ocl_atomic_call *calls, size_t count, int families,
                              int space)
{
    struct ocl_text cases = {0};
    bool has_sub_groups = false, has_generic = false;

    for (size_t i = 0; i < count; i++)
        if (is_among(&calls[i], families, space)) {
            append_case(&cases, &calls[i]);
            has_sub_groups |= calls[i].form.scope == OCL_SCOPE_SUB_GROUP;
            has_generic |= calls[i].space == OCL_IN_GENERIC;
        }
    if (!cases.length)
        return NULL;
    return ocl_format("%s%s#define GROUP %d\n#define HAS_SUB_GROUPS %d\n#define HAS_GENERIC %d\n"
                      "#define CALLS%s\n%s",
                      prelude, has_sub_groups ? ocl_extension_pragmas("cl_khr_subgroups") : "",
                      OCL_ATOMIC_GROUP, has_sub_groups, has_generic, cases.chars, body);
}

const struct ocl_atomic_call *ocl_build_atomic_calls(const struct ocl_atomic_test *test,
                                                     size_t *own_count)
{
    const char *language = test->space == OCL_IN_GENERIC
                               ? ocl_require_language_2_feature("__opencl_c_generic_address_space")
                               : ocl_require_language_2();
    const char *prelude = ocl_atomic_prelude(test->type);
    const char *body = ocl_kernel_source("atomic_calls.cl");
    size_t count, part_count = 1;
    struct ocl_atomic_call *calls = list_calls(test, &count);
    const char *parts[OCL_ATOMIC_FAMILY_COUNT + 2] = {
        source_for(prelude, body, calls, count, test->own_families, test->space)};

    if (!parts[0])
        ocl_skip("needs these functions of atomic_%s in %s memory", test->type->name,
                 ocl_atomic_spaces[test->space]);
    for (int family = 0; family < OCL_ATOMIC_FAMILY_COUNT; family++) {
        parts[part_count] = source_for(prelude, body, calls, count, 1 << family, EVERY_SPACE);
        part_count += parts[part_count] != NULL;
    }
    ocl_build_shared(source_for(prelude, body, calls, count, test->families, EVERY_SPACE), parts, 0,
                     language);
    ocl_kernel("atomic_calls");

    *own_count = 0;
    for (size_t i = 0; i < count; i++)
        if (is_among(&calls[i], test->own_families, test->space))
            calls[(*own_count)++] = calls[i];
    return calls;
}
