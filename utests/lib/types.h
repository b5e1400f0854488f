/* OpenCL C's scalar and vector types, and their values on the host. */
#ifndef CLAFOUTIS_LIB_TYPES_H
#define CLAFOUTIS_LIB_TYPES_H

#include "utests/utest_helper.h"

/* Holds every value of every type exactly, and has bits to spare for judging a double. */
typedef long double ocl_real;
_Static_assert(LDBL_MANT_DIG >= 64, "the host models need a long double wider than double");

struct ocl_type {
    const char *name;
    size_t size;
    int digits;               /* of the significand; 0 for an integer */
    const char *extension;    /* that a program must enable to compute with the type */
    ocl_real lowest, highest; /* finite values; `lowest` is negative in a signed type */
    ocl_real smallest_normal;
    const char *covers; /* for the `.covers` of a variant that computes with the type, or NULL */
};

enum ocl_type_id {
    OCL_CHAR,
    OCL_UCHAR,
    OCL_SHORT,
    OCL_USHORT,
    OCL_INT,
    OCL_UINT,
    OCL_LONG,
    OCL_ULONG,
    OCL_FLOAT,
    OCL_DOUBLE,
    OCL_HALF,
    OCL_TYPE_COUNT,
};
extern const struct ocl_type ocl_types[OCL_TYPE_COUNT];

/* Sets of types, with a bit for each. */
enum {
    OCL_INTEGERS = (1 << OCL_FLOAT) - 1,
    OCL_SIGNED_INTEGERS = 1 << OCL_CHAR | 1 << OCL_SHORT | 1 << OCL_INT | 1 << OCL_LONG,
    OCL_32_BIT_INTEGERS = 1 << OCL_INT | 1 << OCL_UINT,
    OCL_64_BIT_INTEGERS = 1 << OCL_LONG | 1 << OCL_ULONG,
    OCL_FLOATS = 1 << OCL_FLOAT | 1 << OCL_DOUBLE,
    OCL_CORE_TYPES = OCL_INTEGERS | OCL_FLOATS, /* all but half, which only an extension offers */
    OCL_ALL_FLOATS = OCL_FLOATS | 1 << OCL_HALF,
    OCL_ALL_TYPES = OCL_INTEGERS | OCL_ALL_FLOATS,
};

static inline bool ocl_type_in(const struct ocl_type *type, int set)
{
    return set >> (type - ocl_types) & 1;
}

#define OCL_FOR_EACH_TYPE(type, set)                                                               \
    for (const struct ocl_type *type = ocl_types; type < ocl_types + OCL_TYPE_COUNT; type++)       \
        if (ocl_type_in(type, set))

/* Vector widths, with 1 for a scalar: OCL_AXIS_NUMBERS(width, OCL_WIDTHS). */
#define OCL_WIDTHS 1, 2, 3, 4, 8, 16
enum { OCL_WIDTH_COUNT = 6, OCL_MAX_WIDTH = 16 };
extern const int ocl_widths[OCL_WIDTH_COUNT];

/* The elements that a vector takes up in memory. */
static inline size_t ocl_padded_width(size_t width)
{
    return width == 3 ? 4 : width;
}

/* "" and "float" for a width of 1; "4" and "float4" for 4. */
const char *ocl_width_suffix(size_t width);
const char *ocl_vector_name(const struct ocl_type *type, size_t width);
const struct ocl_type *ocl_integer_type(size_t size, bool is_signed);

/* A device may lack double and half, and in the embedded profile long and ulong. */
bool ocl_has_type(const struct ocl_type *type);
void ocl_require_type(const struct ocl_type *type);
/* The line that lets a program use the type; "" if it needs none or the device lacks the type. */
const char *ocl_type_pragma(const struct ocl_type *type);
/* Requires the type, then gives or builds a kernel file's text with the macros T and U: the type,
 * and the unsigned integer of its size. */
const char *ocl_source_for_type(const char *file, const struct ocl_type *type);
cl_program ocl_build_for_type(const char *file, const struct ocl_type *type, const char *options);
#define ocl_build_for_type(...) OCL_AT(ocl_build_for_type(__VA_ARGS__))

static inline uint64_t ocl_bit_mask(const struct ocl_type *type)
{
    return UINT64_MAX >> (64 - 8 * type->size);
}

/* Between a value and its bits. Bits beyond the type's size are ignored. */
ocl_real ocl_from_bits(const struct ocl_type *type, uint64_t bits);
uint64_t ocl_to_bits(const struct ocl_type *type, ocl_real value);
/* An array's element, as bits or as a value. */
uint64_t ocl_get_bits(const struct ocl_type *type, const void *array, size_t index);
void ocl_put_bits(const struct ocl_type *type, void *array, size_t index, uint64_t bits);
ocl_real ocl_get_value(const struct ocl_type *type, const void *array, size_t index);
void ocl_put_value(const struct ocl_type *type, void *array, size_t index, ocl_real value);
/* Random elements that any copy must keep: no NaN, infinity or subnormal is among them. */
void *ocl_random_elements(const struct ocl_type *type, size_t count);

enum ocl_rounding { OCL_RTE, OCL_RTZ, OCL_RTP, OCL_RTN };

/* The spacing of a floating-point type's values at a finite `value`. */
ocl_real ocl_ulp(const struct ocl_type *type, ocl_real value);
/* Rounds to a floating-point type, or to a whole number of any size for an integer type. */
ocl_real ocl_round_to(const struct ocl_type *type, ocl_real value, enum ocl_rounding rounding);
ocl_real ocl_saturate(const struct ocl_type *type, ocl_real value);

#endif
