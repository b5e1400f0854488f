/* The same additions by the atomic functions of OpenCL C 1.1, of C11 and of cl_ext_float_atomics.
 * Every sum is a small whole number, so floats are exact in any order. */
#include "utests/lib/atomic.h"
#include "utests/lib/groups.h"

enum { GROUP_SIZE = 64, ADDITIONS = 64 };
enum { CPU_ITEMS = 2048, GPU_ITEMS = 8192 }; /* for each compute unit */

static const struct method {
    const char *name, *macro;
    enum ocl_type_id type;
    bool is_c11;
    enum ocl_memory_order order;
} methods[] = {
    {"legacy", "LEGACY", OCL_UINT, .is_c11 = false},
    {"relaxed", "RELAXED", OCL_UINT, true, OCL_RELAXED},
    {"seq_cst", "SEQ_CST", OCL_UINT, true, OCL_SEQ_CST},
    {"float_loop", "FLOAT_LOOP", OCL_FLOAT, .is_c11 = false},
    {"float", "RELAXED", OCL_FLOAT, true, OCL_RELAXED},
};

/* Each has a parameter of its own, so that the two are ranked apart. */
static const struct space {
    const char *name, *sharers;
    enum ocl_atomic_space id;
    enum ocl_memory_scope scope;
} spaces[] = {{"global", "global_sharers", OCL_IN_GLOBAL, OCL_SCOPE_DEVICE},
              {"local", "local_sharers", OCL_IN_LOCAL, OCL_SCOPE_WORK_GROUP}};

/* Skips unless the device has the method, and returns the build options that it needs. */
static const char *require_method(const struct method *method, const struct space *space)
{
    if (!method->is_c11)
        return "-DA=uint";

    const char *language = ocl_require_atomic_scope(space->scope);
    const struct ocl_atomic_type *type = ocl_atomic_types;
    while (type->value != method->type)
        type++;
    if (!ocl_has_atomics(method->order, space->scope))
        ocl_skip("needs atomics of the %s order", ocl_memory_orders[method->order].name);
    if (!ocl_has_atomic_family(type, OCL_ATOMIC_ADD, space->id))
        ocl_skip("needs %s", ocl_float_atomic_feature(type, OCL_ATOMIC_ADD, space->id));
    return ocl_format("%s -DA=atomic_%s -DSCOPE=memory_scope_%s", language, type->name,
                      ocl_memory_scopes[space->scope].name);
}

/* Addition k of the work-item at place i in its group adds i + k. */
static size_t total_at(size_t place, size_t sharers)
{
    return place % sharers ? 0 : ADDITIONS * sharers * (2 * place + sharers + ADDITIONS - 2) / 2;
}

static void codegen_c11_atomics(void)
{
    const struct method *method = ocl_axis_row("method");
    const struct space *space = ocl_axis_row("space");
    const struct ocl_type *type = &ocl_types[method->type];
    const size_t sharers = ocl_param(space->sharers);

    OCL_CREATE_KERNEL_WITH(
        "codegen_c11_atomics",
        "%s -DADD=%s -DT=%s -DSPACE=%s -DIS_LOCAL=%d -DLARGEST_GROUP=%d -DADDITIONS=%d",
        require_method(method, space), method->macro, type->name, space->name,
        space->id == OCL_IN_LOCAL, GROUP_SIZE, ADDITIONS);
    ocl_cover(ocl_device_number(CL_DEVICE_MAX_COMPUTE_UNITS) *
                  (ocl_is_cpu() ? CPU_ITEMS : GPU_ITEMS),
              1, GROUP_SIZE, 1);
    if (locals[0] % sharers)
        ocl_skip("%s must divide the size of a group, %zu", space->sharers, locals[0]);
    buf[0] = ocl_output_buffer(globals[0] * type->size);
    OCL_ARGS(buf[0], (cl_uint){sharers});

    OCL_MEASURE(.operations = 1.0 * globals[0] * ADDITIONS, .counts = "atomic additions") {
        OCL_NDRANGE(1);
    }

    const void *totals = ocl_read(buf[0]);
    OCL_ASSERT_EACH_EQUAL(i, globals[0], ocl_get_value(type, totals, i),
                          (ocl_real)total_at(i % locals[0], sharers));
}

OCL_CASE(codegen_c11_atomics, "Measures C11 and floating-point atomics against the older ones.")
{
    OCL_AXIS(space, spaces)
        OCL_AXIS(method, methods)
            OCL_BENCHMARK(NULL, .params = ocl_format("%s=4", space->sharers), .slow = true);
}
