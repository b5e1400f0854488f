/* Beignet's arithmetic helpers. */
#include "utests/utest_helper.h"

enum { FLOAT_EXPONENT_BITS = 0x7f800000 };

float ULPSIZE_FAST_MATH = 10000;

union float_bits {
    float value;
    uint32_t bits;
};

double time_subtract(const struct timeval *stop, const struct timeval *start,
                     struct timeval *difference)
{
    if (timercmp(stop, start, <))
        return -1;
    struct timeval elapsed;
    timersub(stop, start, &elapsed);
    if (difference)
        *difference = elapsed;
    return 1e3 * (double)elapsed.tv_sec + (double)elapsed.tv_usec / 1e3;
}

float as_float(uint32_t bits)
{
    return (union float_bits){.bits = bits}.value;
}

uint32_t as_uint(float value)
{
    return (union float_bits){.value = value}.bits;
}

uint16_t __float_to_half(uint32_t bits)
{
    return cl_half_from_float(as_float(bits), CL_HALF_RTE);
}

uint32_t(__half_to_float)(uint16_t bits, bool *is_infinite, bool *is_positive_infinity)
{
    const float value = cl_half_to_float(bits);
    if (is_infinite)
        *is_infinite = isinf(value);
    if (is_positive_infinity)
        *is_positive_infinity = value == INFINITY;
    return as_uint(value);
}

float cl_FLT_ULP(float value)
{
    const float power_of_two = as_float(as_uint(value) & FLOAT_EXPONENT_BITS);
    return nextafterf(power_of_two, INFINITY) - power_of_two;
}

int cl_INT_ULP(int value)
{
    (void)value;
    return 0;
}

float select_ulpsize(float relaxed, float strict)
{
    return ocl_strict_conformance() ? strict : relaxed;
}
