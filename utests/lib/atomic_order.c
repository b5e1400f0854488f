#include "utests/lib/atomic_order.h"

#define ACQ_REL CL_DEVICE_ATOMIC_ORDER_ACQ_REL, "__opencl_c_atomic_order_acq_rel"
#define SEQ_CST CL_DEVICE_ATOMIC_ORDER_SEQ_CST, "__opencl_c_atomic_order_seq_cst"
#define DEVICE CL_DEVICE_ATOMIC_SCOPE_DEVICE, "__opencl_c_atomic_scope_device"

const struct ocl_atomic_level ocl_memory_orders[] = {
    {"relaxed", CL_DEVICE_ATOMIC_ORDER_RELAXED, NULL},
    {"acquire", ACQ_REL},
    {"release", ACQ_REL},
    {"acq_rel", ACQ_REL},
    {"seq_cst", SEQ_CST},
    {"default", SEQ_CST},
};

const struct ocl_atomic_level ocl_memory_scopes[] = {
    {"sub_group", CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP, NULL},
    {"work_group", CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP, NULL},
    {"device", DEVICE},
    {"all_svm_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, "__opencl_c_atomic_scope_all_devices"},
    {"default", DEVICE},
};

static bool has_level(cl_device_info query, const struct ocl_atomic_level *level)
{
    if (!ocl_has_version(3, 0))
        return ocl_has_language(2, 0);
    return (ocl_device_number(query) & level->capability) &&
           (!level->feature || ocl_has_feature(level->feature));
}

static bool has_scope(cl_device_info query, enum ocl_memory_scope scope)
{
    return has_level(query, &ocl_memory_scopes[scope]) &&
           (scope != OCL_SCOPE_SUB_GROUP || ocl_has_sub_group_functions());
}

bool ocl_has_atomics(enum ocl_memory_order order, enum ocl_memory_scope scope)
{
    return has_level(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, &ocl_memory_orders[order]) &&
           has_scope(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, scope);
}

bool ocl_has_fence(enum ocl_memory_order order, enum ocl_memory_scope scope)
{
    /* Fences need no feature for the orders below seq_cst. */
    return has_scope(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, scope) &&
           (order < OCL_SEQ_CST ||
            has_level(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, &ocl_memory_orders[order]));
}

const char *ocl_require_atomic_scope(enum ocl_memory_scope scope)
{
    const char *language = ocl_require_language_2();
    if (!ocl_has_atomics(OCL_RELAXED, scope))
        ocl_skip("needs atomics of the %s scope", ocl_memory_scopes[scope].name);
    return language;
}
