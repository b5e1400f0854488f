/* The memory orders and scopes of the C11 atomic functions, and which of them a device has. */
#ifndef CLAFOUTIS_LIB_ATOMIC_ORDER_H
#define CLAFOUTIS_LIB_ATOMIC_ORDER_H

#include "utests/lib/language.h"

/* The DEFAULT ones stand for an argument that is left out, which means seq_cst and device. */
enum ocl_memory_order {
    OCL_RELAXED,
    OCL_ACQUIRE,
    OCL_RELEASE,
    OCL_ACQ_REL,
    OCL_SEQ_CST,
    OCL_DEFAULT_ORDER,
};
enum ocl_memory_scope {
    OCL_SCOPE_SUB_GROUP,
    OCL_SCOPE_WORK_GROUP,
    OCL_SCOPE_DEVICE,
    OCL_SCOPE_ALL_DEVICES,
    OCL_DEFAULT_SCOPE,
};

struct ocl_atomic_level {
    const char *name; /* what follows memory_order_ or memory_scope_ */
    cl_device_atomic_capabilities capability;
    const char *feature;
};
extern const struct ocl_atomic_level ocl_memory_orders[OCL_DEFAULT_ORDER + 1];
extern const struct ocl_atomic_level ocl_memory_scopes[OCL_DEFAULT_SCOPE + 1];

/* Both the device's capabilities and its compiler's features must have the order and the scope. */
bool ocl_has_atomics(enum ocl_memory_order order, enum ocl_memory_scope scope);
bool ocl_has_fence(enum ocl_memory_order order, enum ocl_memory_scope scope);
/* Skips unless there are relaxed atomics of that scope, and returns the language's build option. */
const char *ocl_require_atomic_scope(enum ocl_memory_scope scope);

#endif
