/* Constant memory that the program itself initializes. */
#include "twin.h"

#ifdef HAS_INT64
static __constant long longs[3] = {-0x123456789aL, 0x7fffffffffffffffL, 1};
static __constant signed char bytes[5] = {-128, 127, -1, 0, 5};
static __constant short grid[3][5] = {{-1, 2, -3}, {0}, {400, -500, 600, -700, 800}};
static __constant float fractions[3] = {0.5f, -1.25f, 0x1.8p10f};

__kernel void every_width(__global uint *out, __global const uint *in)
{
    const uint i = in[slot()];
    out[slot()] = mixed(mixed(bytes[i % 5], longs[i % 3] >> 20), grid[i % 3][i % 5]) +
                  (int)(fractions[i % 3] * 4);
}
#endif

static __constant uint sparse[3000] = {[1] = 11, [1500] = 22, [2999] = 33};
static __constant uint zeros[40] = {0};

__kernel void mostly_zeros(__global uint *out, __global const uint *in)
{
    for (uint i = item(); i < 3000; i += items())
        out[slot()] += sparse[i] + zeros[i % 40] + in[1];
}

struct entry {
    uchar tag;
    widest wide;
    ushort halves[3];
};
static __constant struct entry entries[3] = {
    {1, WIDENED(0x11223344), {2, 3, 4}}, {.halves = {[2] = 5}}, {255, WIDENED(6), {65535, 7}}};

__kernel void structs(__global uint *out, __global const uint *in)
{
    struct entry copy = entries[in[slot() % 3]];
    copy.halves[slot() / 3 % 3] += entries[slot() / 9 % 3].tag;
    out[slot()] = mixed(mixed(copy.tag, NARROWED(copy.wide)), copy.halves[slot() / 2 % 3]);
}

__kernel void strings(__global uint *out, __global const uint *in)
{
    __constant char *text = (slot() & 1) ? "tab\t\"quote\" \\ \x41\101" : "joined " "up";
    for (text += in[slot() % 8]; *text; text++)
        out[slot()] = mixed(out[slot()], *text);
}

static __constant uint primes[4] = {2, 3, 5, 7}, squares[4] = {1, 4, 9, 16};

__kernel void pointer_to_either(__global uint *out, __global const uint *in)
{
    __constant uint *table = slot() % 3 == 0 ? primes : slot() % 3 == 1 ? squares : in[0] + sparse;
    out[slot()] = table[slot() % 4] + 100;
}

static __constant signed char least_bytes[4] = {-1, 5, 11, 4};

__kernel void byte_in_condition(__global uint *out, __global const uint *in)
{
    const signed char own = (signed char)in[item()];
    /* NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign is meant to extend. */
    out[slot()] = (signed char)(own < least_bytes[get_local_id(0) % 4] ? 11 : own);
}
