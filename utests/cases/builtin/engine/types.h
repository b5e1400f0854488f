/* OpenCL C's scalar types, and their values on the host. */
#ifndef CLAFOUTIS_BUILTIN_TYPES_H
#define CLAFOUTIS_BUILTIN_TYPES_H

#include "utests/utest_helper.h"

/* Holds every value of every type exactly, and has bits to spare for judging a double. */
typedef long double real;
_Static_assert(LDBL_MANT_DIG >= 64, "the references need a long double wider than double");

enum builtin_type_id {
    BUILTIN_CHAR,
    BUILTIN_UCHAR,
    BUILTIN_SHORT,
    BUILTIN_USHORT,
    BUILTIN_INT,
    BUILTIN_UINT,
    BUILTIN_LONG,
    BUILTIN_ULONG,
    BUILTIN_FLOAT,
    BUILTIN_DOUBLE,
    BUILTIN_HALF, /* a storage format only, so it belongs to no set below */
};

enum builtin_type_set {
    BUILTIN_INTEGERS = (1 << BUILTIN_FLOAT) - 1,
    BUILTIN_SIGNED = 1 << BUILTIN_CHAR | 1 << BUILTIN_SHORT | 1 << BUILTIN_INT | 1 << BUILTIN_LONG,
    BUILTIN_32_BIT_INTEGERS = 1 << BUILTIN_INT | 1 << BUILTIN_UINT,
    BUILTIN_64_BIT_INTEGERS = 1 << BUILTIN_LONG | 1 << BUILTIN_ULONG,
    BUILTIN_FLOAT_ONLY = 1 << BUILTIN_FLOAT,
    BUILTIN_DOUBLE_ONLY = 1 << BUILTIN_DOUBLE,
    BUILTIN_FLOATS = BUILTIN_FLOAT_ONLY | BUILTIN_DOUBLE_ONLY,
    BUILTIN_ALL_TYPES = BUILTIN_INTEGERS | BUILTIN_FLOATS,
};

struct builtin_type {
    const char *name;
    size_t size;
    real lowest, highest; /* finite values */
    int digits;           /* of the significand; 0 for an integer */
    real smallest_normal;
};

extern const struct builtin_type builtin_types[BUILTIN_HALF + 1];

/* Vector widths, with 1 for a scalar, and what each adds to a name. */
enum { BUILTIN_WIDTH_COUNT = 6 };
extern const int builtin_widths[BUILTIN_WIDTH_COUNT];
const char *builtin_width_suffix(int width);

/* The elements that a vector takes up in memory. */
static inline size_t builtin_padded(int width)
{
    return width == 3 ? 4 : width;
}

const struct builtin_type *builtin_integer_type(size_t size, bool is_signed);
bool builtin_device_has(const struct builtin_type *type);
void builtin_require(const struct builtin_type *type);
bool builtin_is_embedded(void);
/* What a program needs before it may use the optional types that the device has. */
const char *builtin_preamble(void);
/* Builds a kernel file with the macros T and U: `type` and the unsigned integer of its size. */
void builtin_build_for(const char *file, const struct builtin_type *type, const char *options);

/* Between a value and its bits. Bits beyond the type's size are ignored. */
real builtin_from_bits(const struct builtin_type *type, uint64_t bits);
uint64_t builtin_to_bits(const struct builtin_type *type, real value);
/* The bits of an array's element. */
uint64_t builtin_get(const struct builtin_type *type, const void *array, size_t index);
void builtin_put(const struct builtin_type *type, void *array, size_t index, uint64_t bits);
/* Random elements that any copy must keep: no NaN and no subnormal is among them. */
void *builtin_random_elements(const struct builtin_type *type, size_t count);

enum builtin_rounding { BUILTIN_RTE, BUILTIN_RTZ, BUILTIN_RTP, BUILTIN_RTN };

/* The spacing of a floating-point type's values at a finite `value`. */
real builtin_ulp(const struct builtin_type *type, real value);
/* Rounds to a floating-point type, or to a whole number of any size for an integer type. */
real builtin_round(const struct builtin_type *type, real value, enum builtin_rounding rounding);
real builtin_saturate(const struct builtin_type *type, real value);

#endif
