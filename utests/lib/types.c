#include "utests/lib/types.h"

const struct ocl_type ocl_types[] = {
    {"char", 1, .lowest = INT8_MIN, .highest = INT8_MAX},
    {"uchar", 1, .lowest = 0, .highest = UINT8_MAX},
    {"short", 2, .lowest = INT16_MIN, .highest = INT16_MAX},
    {"ushort", 2, .lowest = 0, .highest = UINT16_MAX},
    {"int", 4, .lowest = INT32_MIN, .highest = INT32_MAX},
    {"uint", 4, .lowest = 0, .highest = UINT32_MAX},
    {"long", 8, .lowest = INT64_MIN, .highest = INT64_MAX, .covers = "__opencl_c_int64"},
    {"ulong", 8, .lowest = 0, .highest = UINT64_MAX, .covers = "__opencl_c_int64"},
    {"float", 4, FLT_MANT_DIG, NULL, -FLT_MAX, FLT_MAX, FLT_MIN, NULL},
    {"double", 8, DBL_MANT_DIG, "cl_khr_fp64", -DBL_MAX, DBL_MAX, DBL_MIN,
     "cl_khr_fp64 __opencl_c_fp64"},
    {"half", 2, 11, "cl_khr_fp16", -65504, 65504, 0x1p-14, "cl_khr_fp16"},
};

const int ocl_widths[] = {OCL_WIDTHS};

union scalar {
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
};

const char *ocl_width_suffix(size_t width)
{
    static const char *const suffixes[] = {[1] = "", "2", "3", "4", [8] = "8", [16] = "16"};
    return suffixes[width];
}

const char *ocl_vector_name(const struct ocl_type *type, size_t width)
{
    return ocl_format("%s%s", type->name, ocl_width_suffix(width));
}

const struct ocl_type *ocl_integer_type(size_t size, bool is_signed)
{
    return &ocl_types[2 * __builtin_ctzll(size) + !is_signed];
}

bool ocl_has_type(const struct ocl_type *type)
{
    if (type == &ocl_types[OCL_DOUBLE])
        return ocl_has_fp64();
    if (ocl_type_in(type, OCL_64_BIT_INTEGERS))
        return ocl_has_int64();
    return !type->extension || ocl_has_extension(type->extension);
}

void ocl_require_type(const struct ocl_type *type)
{
    if (!ocl_has_type(type))
        ocl_skip("the device lacks the type %s", type->name);
}

const char *ocl_type_pragma(const struct ocl_type *type)
{
    if (!type->extension || !ocl_has_type(type))
        return "";
    return ocl_format("#pragma OPENCL EXTENSION %s : enable\n", type->extension);
}

const char *ocl_source_for_type(const char *file, const struct ocl_type *type)
{
    ocl_require_type(type);
    return ocl_format("%s#define T %s\n#define U %s\n%s", ocl_type_pragma(type), type->name,
                      ocl_integer_type(type->size, false)->name, ocl_kernel_source(file));
}

cl_program(ocl_build_for_type)(const char *file, const struct ocl_type *type, const char *options)
{
    return ocl_build(ocl_source_for_type(file, type), options);
}

ocl_real ocl_from_bits(const struct ocl_type *type, uint64_t bits)
{
    if (!type->digits) {
        const size_t unused = 64 - 8 * type->size;
        if (type->lowest < 0)
            return (int64_t)(bits << unused) >> unused;
        return bits << unused >> unused;
    }
    if (type->size == 2)
        return cl_half_to_float(bits);
    if (type->size == 4)
        return (union scalar){.u32 = bits}.f32;
    return (union scalar){.u64 = bits}.f64;
}

uint64_t ocl_to_bits(const struct ocl_type *type, ocl_real value)
{
    if (!type->digits)
        return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    if (type->size == 2)
        return cl_half_from_double(value, CL_HALF_RTE);
    if (type->size == 4)
        return (union scalar){.f32 = value}.u32;
    return (union scalar){.f64 = value}.u64;
}

uint64_t ocl_get_bits(const struct ocl_type *type, const void *array, size_t index)
{
    switch (type->size) {
    case 1:
        return ((const uint8_t *)array)[index];
    case 2:
        return ((const uint16_t *)array)[index];
    case 4:
        return ((const uint32_t *)array)[index];
    default:
        return ((const uint64_t *)array)[index];
    }
}

void ocl_put_bits(const struct ocl_type *type, void *array, size_t index, uint64_t bits)
{
    switch (type->size) {
    case 1:
        ((uint8_t *)array)[index] = bits;
        break;
    case 2:
        ((uint16_t *)array)[index] = bits;
        break;
    case 4:
        ((uint32_t *)array)[index] = bits;
        break;
    default:
        ((uint64_t *)array)[index] = bits;
    }
}

ocl_real ocl_get_value(const struct ocl_type *type, const void *array, size_t index)
{
    return ocl_from_bits(type, ocl_get_bits(type, array, index));
}

void ocl_put_value(const struct ocl_type *type, void *array, size_t index, ocl_real value)
{
    ocl_put_bits(type, array, index, ocl_to_bits(type, value));
}

void *ocl_random_elements(const struct ocl_type *type, size_t count)
{
    void *elements = ocl_random_bytes(count * type->size);

    for (size_t i = 0; type->digits && i < count; i++) {
        const ocl_real size = fabsl(ocl_get_value(type, elements, i));
        if (!(size >= type->smallest_normal && size <= type->highest))
            ocl_put_value(type, elements, i, i % 1000);
    }
    return elements;
}

ocl_real ocl_ulp(const struct ocl_type *type, ocl_real value)
{
    const ocl_real size = fabsl(value) > type->smallest_normal ? value : type->smallest_normal;
    return ldexpl(1, ilogbl(size) + 1 - type->digits);
}

ocl_real ocl_round_to(const struct ocl_type *type, ocl_real value, enum ocl_rounding rounding)
{
    static ocl_real (*const to_whole[])(ocl_real) = {rintl, truncl, ceill, floorl};

    if (!type->digits || !isfinite(value))
        return to_whole[rounding](value);
    if (rounding == OCL_RTE && type->size > 2) /* the host is quicker at these */
        return type->size == 4 ? (float)value : (double)value;
    const ocl_real ulp = ocl_ulp(type, value);
    const ocl_real rounded = to_whole[rounding](value / ulp) * ulp;
    if (fabsl(rounded) <= type->highest)
        return rounded;
    const bool outwards = rounding == OCL_RTE || rounding == (value > 0 ? OCL_RTP : OCL_RTN);
    return copysignl(outwards ? INFINITY : type->highest, value);
}

ocl_real ocl_saturate(const struct ocl_type *type, ocl_real value)
{
    return fminl(fmaxl(value, type->lowest), type->highest);
}
