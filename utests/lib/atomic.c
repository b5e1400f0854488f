/* Which atomic types and functions a device has. */
#include "utests/lib/atomic.h"

const char *const ocl_atomic_families[] = {"init", "load_store", "compare", "compare_shared",
                                           "add",  "min_max",    "bitwise", "flag"};
const char *const ocl_atomic_spaces[] = {"global", "local", "generic"};

enum {
    OF_INTEGERS = (1 << OCL_ATOMIC_FLAG) - 1,
    OF_FLOATS = (1 << OCL_ATOMIC_ADD) - 1,
    ARITHMETIC = 1 << OCL_ATOMIC_ADD | 1 << OCL_ATOMIC_MIN_MAX,
};

const struct ocl_atomic_type ocl_atomic_types[] = {
    {"int", OCL_INT, .core_families = OF_INTEGERS},
    {"uint", OCL_UINT, .core_families = OF_INTEGERS},
    {"long", OCL_LONG, .core_families = OF_INTEGERS},
    {"ulong", OCL_ULONG, .core_families = OF_INTEGERS},
    {"float", OCL_FLOAT, .core_families = OF_FLOATS, .extension_families = ARITHMETIC},
    {"double", OCL_DOUBLE, .core_families = OF_FLOATS, .extension_families = ARITHMETIC},
    {"half", OCL_HALF, .extension_families = ARITHMETIC | 1 << OCL_ATOMIC_LOAD_STORE},
    {"intptr_t", OCL_LONG, true, OF_INTEGERS, .offset = "ptrdiff_t"},
    {"uintptr_t", OCL_ULONG, true, OF_INTEGERS, .offset = "ptrdiff_t"},
    {"size_t", OCL_ULONG, true, .core_families = OF_INTEGERS},
    {"ptrdiff_t", OCL_LONG, true, .core_families = OF_INTEGERS},
    {"flag", OCL_UINT, .core_families = 1 << OCL_ATOMIC_FLAG},
};

const struct ocl_atomic_form ocl_atomic_signatures[] = {
    {OCL_DEFAULT_ORDER, OCL_DEFAULT_SCOPE},
    {OCL_RELAXED, OCL_DEFAULT_SCOPE},
    {OCL_RELAXED, OCL_SCOPE_WORK_GROUP},
};

const struct ocl_type *ocl_atomic_value_type(const struct ocl_atomic_type *type)
{
    const struct ocl_type *value = &ocl_types[type->value];
    if (!type->is_address_sized)
        return value;
    return ocl_integer_type(ocl_device_number(CL_DEVICE_ADDRESS_BITS) / 8, value->lowest < 0);
}

const char *ocl_atomic_prelude(const struct ocl_atomic_type *type)
{
    const struct ocl_type *value = ocl_atomic_value_type(type);
    const char *value_name = type->is_address_sized ? type->name : value->name, *pragmas = "";

    ocl_require_type(value);
    if (value->size == 8) {
        ocl_require_extension("cl_khr_int64_base_atomics");
        ocl_require_extension("cl_khr_int64_extended_atomics");
        pragmas = ocl_extension_pragmas("cl_khr_int64_base_atomics cl_khr_int64_extended_atomics");
    }
    return ocl_format("%s%s#define A atomic_%s\n#define T %s\n#define M %s\n", pragmas,
                      ocl_type_pragma(value), type->name, value_name,
                      type->offset ? type->offset : value_name);
}

const char *ocl_float_atomic_feature(const struct ocl_atomic_type *type,
                                     enum ocl_atomic_family family, enum ocl_atomic_space space)
{
    return ocl_format("__opencl_c_ext_fp%zu_%s_atomic_%s", 8 * ocl_types[type->value].size,
                      ocl_atomic_spaces[space], ocl_atomic_families[family]);
}

bool ocl_has_float_atomic_capability(const struct ocl_atomic_type *type,
                                     enum ocl_atomic_family family, enum ocl_atomic_space space)
{
    static const cl_device_info queries[] = {
        [OCL_FLOAT] = CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT,
        [OCL_DOUBLE] = CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT,
        [OCL_HALF] = CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT,
    };
    static const cl_bitfield bits[][2] = {
        [OCL_ATOMIC_LOAD_STORE] = {CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT,
                                   CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT},
        [OCL_ATOMIC_ADD] = {CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT, CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT},
        [OCL_ATOMIC_MIN_MAX] = {CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT,
                                CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT},
    };
    return ocl_has_extension("cl_ext_float_atomics") &&
           (ocl_device_number(queries[type->value]) & bits[family][space]);
}

static bool has_in_named_space(const struct ocl_atomic_type *type, enum ocl_atomic_family family,
                               enum ocl_atomic_space space)
{
    if (type->core_families >> family & 1)
        return true;
    /* The conformance tests call these functions wherever the capability is set. */
    return (type->extension_families >> family & 1) &&
           (ocl_has_feature(ocl_float_atomic_feature(type, family, space)) ||
            ocl_has_float_atomic_capability(type, family, space));
}

bool ocl_has_atomic_family(const struct ocl_atomic_type *type, enum ocl_atomic_family family,
                           enum ocl_atomic_space space)
{
    if (space != OCL_IN_GENERIC)
        return has_in_named_space(type, family, space);
    return ocl_has_language_2_feature("__opencl_c_generic_address_space") &&
           has_in_named_space(type, family, OCL_IN_GLOBAL) &&
           has_in_named_space(type, family, OCL_IN_LOCAL);
}
