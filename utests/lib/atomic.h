/* The C11 atomic functions and types as tables, and the test of a list of calls of them. */
#ifndef CLAFOUTIS_LIB_ATOMIC_H
#define CLAFOUTIS_LIB_ATOMIC_H

#include "utests/lib/atomic_order.h"
#include "utests/lib/types.h"

/* Headers before 2023.04 lack cl_ext_float_atomics. */
#ifndef CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT
#define CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT 0x4231
#define CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT 0x4232
#define CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT 0x4233
#define CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT (1 << 0)
#define CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT (1 << 1)
#define CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT (1 << 2)
#define CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT (1 << 16)
#define CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT (1 << 17)
#define CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT (1 << 18)
#endif

/* Functions that a device has or lacks together. */
enum ocl_atomic_family {
    OCL_ATOMIC_INIT,
    OCL_ATOMIC_LOAD_STORE,
    OCL_ATOMIC_COMPARE,
    OCL_ATOMIC_COMPARE_SHARED, /* the expected value is in global or local memory */
    OCL_ATOMIC_ADD,
    OCL_ATOMIC_MIN_MAX,
    OCL_ATOMIC_BITWISE,
    OCL_ATOMIC_FLAG,
    OCL_ATOMIC_FAMILY_COUNT,
};
extern const char *const ocl_atomic_families[OCL_ATOMIC_FAMILY_COUNT];

/* A generic pointer goes to global memory in some work-groups, and to local memory in others. */
enum ocl_atomic_space { OCL_IN_GLOBAL, OCL_IN_LOCAL, OCL_IN_GENERIC, OCL_ATOMIC_SPACE_COUNT };
extern const char *const ocl_atomic_spaces[OCL_ATOMIC_SPACE_COUNT];

struct ocl_atomic_type {
    const char *name;       /* what follows atomic_ */
    enum ocl_type_id value; /* on a device with 64-bit addresses */
    bool is_address_sized;
    int core_families, extension_families; /* a bit for each; the second by cl_ext_float_atomics */
    const char *offset;                    /* the operand of add and sub, where it differs */
};
enum { OCL_ATOMIC_TYPE_COUNT = 12 };
extern const struct ocl_atomic_type ocl_atomic_types[OCL_ATOMIC_TYPE_COUNT];

const struct ocl_type *ocl_atomic_value_type(const struct ocl_atomic_type *type);
/* Requires the type, then gives the lines that define it as A, its value as T, and the operand of
 * its additions as M. */
const char *ocl_atomic_prelude(const struct ocl_atomic_type *type);
bool ocl_has_atomic_family(const struct ocl_atomic_type *type, enum ocl_atomic_family family,
                           enum ocl_atomic_space space);

/* For a family of cl_ext_float_atomics in global or local memory: its OpenCL C feature, and
 * whether the device's capabilities have it. */
const char *ocl_float_atomic_feature(const struct ocl_atomic_type *type,
                                     enum ocl_atomic_family family, enum ocl_atomic_space space);
bool ocl_has_float_atomic_capability(const struct ocl_atomic_type *type,
                                     enum ocl_atomic_family family, enum ocl_atomic_space space);

struct ocl_atomic_form {
    enum ocl_memory_order order;
    enum ocl_memory_scope scope;
};
/* One form for each number of arguments that a function takes. */
enum { OCL_ATOMIC_SIGNATURE_COUNT = 3 };
extern const struct ocl_atomic_form ocl_atomic_signatures[OCL_ATOMIC_SIGNATURE_COUNT];

struct ocl_atomic_test {
    const struct ocl_atomic_type *type;
    int families; /* a bit for each family in the program, which variants share */
    const struct ocl_atomic_form *forms;
    size_t form_count;
    int own_families; /* those that this variant calls, in `space` */
    enum ocl_atomic_space space;
};
/* Calls each function in each form that the device has. The checks are FUNCTION-ORDER-SCOPE-INPUT,
 * where INPUT is "alone", "contended", or a class of floating-point edge values. */
void ocl_test_atomics(const struct ocl_atomic_test *test);
#define OCL_TEST_ATOMICS(...) OCL_AT(ocl_test_atomics(&(struct ocl_atomic_test){__VA_ARGS__}))

#endif
