#include "types.h"

const struct builtin_type builtin_types[] = {
    {"char", 1, INT8_MIN, INT8_MAX, 0, 0},
    {"uchar", 1, 0, UINT8_MAX, 0, 0},
    {"short", 2, INT16_MIN, INT16_MAX, 0, 0},
    {"ushort", 2, 0, UINT16_MAX, 0, 0},
    {"int", 4, INT32_MIN, INT32_MAX, 0, 0},
    {"uint", 4, 0, UINT32_MAX, 0, 0},
    {"long", 8, INT64_MIN, INT64_MAX, 0, 0},
    {"ulong", 8, 0, UINT64_MAX, 0, 0},
    {"float", 4, -FLT_MAX, FLT_MAX, FLT_MANT_DIG, FLT_MIN},
    {"double", 8, -DBL_MAX, DBL_MAX, DBL_MANT_DIG, DBL_MIN},
    {"half", 2, -65504, 65504, 11, 0x1p-14},
};

const int builtin_widths[] = {1, 2, 3, 4, 8, 16};

union scalar {
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
};

const char *builtin_width_suffix(int width)
{
    static const char *const suffixes[] = {[1] = "", "2", "3", "4", [8] = "8", [16] = "16"};
    return suffixes[width];
}

const struct builtin_type *builtin_integer_type(size_t size, bool is_signed)
{
    return &builtin_types[2 * __builtin_ctzll(size) + !is_signed];
}

bool builtin_is_embedded(void)
{
    return strcmp(ocl_device_text(CL_DEVICE_PROFILE), "EMBEDDED_PROFILE") == 0;
}

bool builtin_device_has(const struct builtin_type *type)
{
    if (type->size < 8)
        return true;
    if (type->digits)
        return ocl_has_fp64();
    return !builtin_is_embedded() || ocl_has_extension("cles_khr_int64");
}

void builtin_require(const struct builtin_type *type)
{
    if (!builtin_device_has(type))
        ocl_skip("the device lacks the type %s", type->name);
}

const char *builtin_preamble(void)
{
    return ocl_has_fp64() ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "";
}

void builtin_build_for(const char *file, const struct builtin_type *type, const char *options)
{
    builtin_require(type);
    ocl_build(ocl_format("%s#line 1\n%s", builtin_preamble(), ocl_kernel_source(file)),
              ocl_format("-DT=%s -DU=%s %s", type->name,
                         builtin_integer_type(type->size, false)->name, options));
}

real builtin_from_bits(const struct builtin_type *type, uint64_t bits)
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

uint64_t builtin_to_bits(const struct builtin_type *type, real value)
{
    if (!type->digits)
        return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    if (type->size == 2)
        return cl_half_from_float(value, CL_HALF_RTE);
    if (type->size == 4)
        return (union scalar){.f32 = value}.u32;
    return (union scalar){.f64 = value}.u64;
}

uint64_t builtin_get(const struct builtin_type *type, const void *array, size_t index)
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

void builtin_put(const struct builtin_type *type, void *array, size_t index, uint64_t bits)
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

void *builtin_random_elements(const struct builtin_type *type, size_t count)
{
    void *elements = ocl_random_bytes(count * type->size);

    for (size_t i = 0; type->digits && i < count; i++) {
        const real value = builtin_from_bits(type, builtin_get(type, elements, i));
        if (!(fabsl(value) >= type->smallest_normal))
            builtin_put(type, elements, i, builtin_to_bits(type, i % 1000));
    }
    return elements;
}

real builtin_ulp(const struct builtin_type *type, real value)
{
    return ldexpl(1, ilogbl(fmaxl(fabsl(value), type->smallest_normal)) + 1 - type->digits);
}

real builtin_round(const struct builtin_type *type, real value, enum builtin_rounding rounding)
{
    static real (*const to_whole[])(real) = {rintl, truncl, ceill, floorl};

    if (!type->digits || !isfinite(value))
        return to_whole[rounding](value);
    const real ulp = builtin_ulp(type, value);
    const real rounded = to_whole[rounding](value / ulp) * ulp;
    if (fabsl(rounded) <= type->highest)
        return rounded;
    const bool outwards =
        rounding == BUILTIN_RTE || rounding == (value > 0 ? BUILTIN_RTP : BUILTIN_RTN);
    return copysignl(outwards ? INFINITY : type->highest, value);
}

real builtin_saturate(const struct builtin_type *type, real value)
{
    return fminl(fmaxl(value, type->lowest), type->highest);
}
