/* Floating-point values that stay in use across barriers. All are small multiples of a power of
 * two, so every result is exact, whether or not a compiler fuses its operations. */
#include "twin.h"

/* Multiples of 1/4 from -2 to 1.75, which differ among work-items. */
static float quarters(__global const uint *in, uint which)
{
    return ((int)(random_input(in) >> 4 * which & 15) - 8) * 0.25f;
}

static uint with_fraction(uint sum, float value)
{
    return mixed(sum, (uint)(int)(value * 4096));
}

/* Two stages of a Fourier transform, which share -c. */
#define BUTTERFLIES(type)                                                                          \
    const type c = quarters(in, 0);                                                                \
    type x = quarters(in, 1), y = quarters(in, 2), t = x;                                          \
    x = fma(c, y, t);                                                                              \
    y = fma(-c, y, t);                                                                             \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    t = x;                                                                                         \
    x = fma(c, y, t);                                                                              \
    y = fma(-c, y, t);                                                                             \
    out[slot()] = with_fraction(with_fraction(0, (float)x), (float)y)

__kernel void float_butterflies(__global uint *out, __global const uint *in)
{
    BUTTERFLIES(float);
}

#if defined cl_khr_fp64 || defined __opencl_c_fp64 || defined CLAFOUTIS_LIB_TWIN_H
__kernel void double_butterflies(__global uint *out, __global const uint *in)
{
    BUTTERFLIES(double);
}
#endif

/* Each kind of operation makes a value before the barrier, which is used on both sides. */
__kernel void each_operation(__global uint *out, __global const uint *in)
{
    const float x = quarters(in, 0), y = quarters(in, 1);
    const float sum = x + y, product = x * y, size = fabs(x), whole = floor(y);
    const float larger = fmax(x, y), chosen = x < y ? 0.5f : x, converted = item() % 16;
    for (uint side = 0; side < 2; side++) {
        uint total = with_fraction(with_fraction(out[slot()], sum), product);
        total = with_fraction(with_fraction(with_fraction(total, size), whole), larger);
        out[slot()] = with_fraction(with_fraction(total, chosen), converted);
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}

__kernel void negation(__global uint *out, __global const uint *in)
{
    local float values[64];
    const float negated = -quarters(in, 0);
    values[item()] = negated;
    barrier(CLK_LOCAL_MEM_FENCE);
    const float other = values[items() - 1 - item()];
    out[slot()] = with_fraction(0, fmax(negated, other));
}

/* A value that each trip takes from the one before, beside one that is the same in all. */
__kernel void recurrence(__global uint *out, __global const uint *in)
{
    local float values[64];
    const float half_step = in[1] * 0.5f;
    float x = quarters(in, 0);
    for (uint trip = 0; trip < in[5]; trip++) {
        values[item()] = x;
        barrier(CLK_LOCAL_MEM_FENCE);
        x = x * half_step + values[(item() + trip) % items()];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[slot()] = with_fraction(0, x);
}

/* The negation's only use is after the barrier. */
__kernel void negation_stored_later(__global uint *out, __global const uint *in)
{
    const float negated = -(float)(item() + 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    ((__global float *)out)[slot()] = negated;
}
