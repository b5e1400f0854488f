/* Enough calls on one object that the groups of a CPU overlap in time, too. */
#include "utests/lib/atomic.h"
#include "utests/lib/groups.h"

enum { GROUP = 16, GROUPS = 64, STEPS = 131 };

/* Each step calls one function, and works out from its result how much it changed the object. */
static const struct step {
    const char *name;
    enum ocl_atomic_family family;
    const char *code;
} steps[] = {
    {"exchange", OCL_ATOMIC_LOAD_STORE, "now = start + (turn & 63); old = CALL(exchange, now);"},
    {"compare_strong", OCL_ATOMIC_COMPARE, "COMPARE(strong);"},
    {"compare_weak", OCL_ATOMIC_COMPARE, "COMPARE(weak);"},
    {"add", OCL_ATOMIC_ADD, "old = CALL(fetch_add, (T)1); now = old + 1;"},
    {"sub", OCL_ATOMIC_ADD, "old = CALL(fetch_sub, (T)1); now = old - 1;"},
    {"min", OCL_ATOMIC_MIN_MAX, "EXTREME(min, -1);"},
    {"max", OCL_ATOMIC_MIN_MAX, "EXTREME(max, 1);"},
    {"xor", OCL_ATOMIC_BITWISE, "BITWISE(xor, ^, BIT);"},
    {"or_and", OCL_ATOMIC_BITWISE,
     "if (turn & 8) { BITWISE(or, |, BIT); } else { BITWISE(and, &, ~BIT); }"},
    {"lock", OCL_ATOMIC_FLAG, "ADD_UNDER_LOCK;"},
};

static bool has_step(const struct ocl_atomic_type *type, const struct step *step)
{
    if (step->family == OCL_ATOMIC_FLAG)
        return ocl_has_atomics(OCL_ACQ_REL, OCL_SCOPE_DEVICE);
    return ocl_has_atomic_family(type, step->family, OCL_IN_GLOBAL);
}

static void check_step(const struct ocl_type *type, cl_uint step)
{
    /* Floats stay exact around the first, and 64-bit integers carry into their upper half. */
    const ocl_real start = type->digits || type->size == 4 ? 1 << 22 : (1LL << 32) - 1000;
    cl_ulong bits = 0;

    ocl_put_value(type, &bits, 0, start);
    buf[0] = ocl_input_buffer(&bits, type->size);
    buf[1] = ocl_input_buffer(&(cl_uint){0}, sizeof(cl_uint));
    buf[2] = ocl_output_buffer(globals[0] * sizeof(cl_int));
    OCL_ARGS(buf[0], buf[1], buf[2], step, (cl_uint){STEPS});
    OCL_SET_ARG(5, type->size, &bits);
    OCL_NDRANGE(1);

    const cl_int *changes = ocl_read(buf[2]);
    const void *object = ocl_read(buf[0]);
    ocl_real start_and_changes = start;
    size_t changed = 0;
    for (size_t i = 0; i < globals[0]; i++) {
        start_and_changes += changes[i];
        changed += changes[i] != 0;
    }
    OCL_ASSERT_EQUAL(ocl_get_value(type, object, 0), start_and_changes);
    OCL_ASSERTM(changed, "no work-item changed the object");
}

static void atomic_contention(void)
{
    const struct ocl_atomic_type *type = ocl_axis_row("type");
    const char *language = ocl_require_atomic_scope(OCL_SCOPE_DEVICE);
    struct ocl_text source = {0};

    ocl_append(&source, "%s#define CASES", ocl_atomic_prelude(type));
    for (size_t i = 0; i < OCL_COUNT(steps); i++)
        if (has_step(type, &steps[i]))
            ocl_append(&source, " \\\n    case %zu: %s break;", i, steps[i].code);
    ocl_append(&source, "\n%s", ocl_kernel_source("atomic_contention.cl"));
    OCL_CREATE_KERNEL_FROM_SOURCE(source.chars, "atomic_contention", language);
    locals[0] = ocl_fit_group(GROUP);
    globals[0] = GROUPS * GROUP;
    for (size_t i = 0; i < OCL_COUNT(steps); i++)
        if (has_step(type, &steps[i]))
            OCL_CHECK("%s", steps[i].name)
                check_step(ocl_atomic_value_type(type), i);
}

OCL_CASE(atomic_contention, "No update is lost while every work-item changes one object at length.")
{
    OCL_AXIS(type, ocl_atomic_types)
        if ((type->core_families >> OCL_ATOMIC_COMPARE & 1) && !type->is_address_sized)
            OCL_UTEST("{type}", .slow = type->value != OCL_UINT && type->value != OCL_ULONG);
}

OCL_CLAUSE("OpenCL C, Operations on Atomic Types")
OCL_COVERS("__opencl_c_atomic_scope_device")
