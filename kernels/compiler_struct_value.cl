/* Structs and unions as values: copied, passed and returned. */
#include "twin.h"

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): padding is under test. */
struct record {
    uchar tag;
    widest wide;
    struct {
        ushort low;
        uchar bytes[3];
    } parts[2];
};

static struct record made_from(uint x)
{
    const struct record made = {x, WIDENED(x * x), {{x >> 3, {1, x >> 9, 3}}, {.bytes = {x >> 17}}}};
    return made;
}

static uint checksum(struct record record)
{
    uint sum = mixed(record.tag, NARROWED(record.wide));
    for (uint i = 0; i < 6; i++)
        sum = mixed(sum, record.parts[i / 3].low + record.parts[i / 3].bytes[i % 3]);
    return sum;
}

static struct record changed(struct record copy, uint where)
{
    copy.parts[where % 2].bytes[where % 3] += 100;
    return copy;
}

/* The callee changes its own copy alone. */
__kernel void passed_and_returned(__global uint *out, __global const uint *in)
{
    struct record first = made_from(random_input(in));
    const struct record second = changed(first, slot());
    first = changed(changed(first, in[1]), in[2]);
    out[slot()] = mixed(checksum(first), checksum((slot() & 1) ? first : second));
}

__kernel void swapped_in_array(__global uint *out, __global const uint *in)
{
    struct record records[3] = {made_from(slot()), made_from(random_input(in)), {.tag = 9}};
    const uint i = slot() % 3, j = in[slot() / 3 % 3];
    const struct record held = records[i];
    records[i] = records[j];
    records[j] = held;
    for (uint k = 0; k < in[3]; k++)
        out[slot()] = mixed(out[slot()], checksum(records[k]));
}

__kernel void through_local_memory(__global uint *out, __global const uint *in)
{
    local struct record shared[16];
    shared[item()] = made_from(random_input(in));
    barrier(CLK_LOCAL_MEM_FENCE);
    const struct record taken = shared[(item() + 3) % 16];
    barrier(CLK_LOCAL_MEM_FENCE);
    shared[item()] = changed(taken, slot());
    barrier(CLK_LOCAL_MEM_FENCE);
    out[slot()] = mixed(checksum(taken), checksum(shared[15 - item()]));
}

struct point {
    short x, y;
    uchar z;
};

static struct point turned(struct point point)
{
    return (struct point){point.y, point.z, point.x & 0xff};
}

/* Small enough for registers; the result replaces the value that it is made from. */
__kernel void replaced_by_own_members(__global uint *out, __global const uint *in)
{
    struct point point = {-1, slot(), 200};
    for (uint i = 0; i < in[slot() % 5]; i++) {
        point = turned(point);
        point = (struct point){point.y, point.x, point.z + i};
    }
    out[slot()] = mixed(mixed(point.x, point.y), point.z);
}

#ifdef HAS_INT64
__kernel void union_members(__global uint *out, __global const uint *in)
{
    union {
        ulong whole;
        uint words[2];
        ushort halves[4];
        uchar bytes[8];
    } both = {0x0123456789abcdefUL};
    both.bytes[slot() % 8] = random_input(in);
    both.halves[in[slot() % 3]] += 0x101;
    out[slot()] = mixed(both.words[slot() / 8 % 2], both.whole >> 24);
}
#endif

struct __attribute__((packed)) tight {
    uchar first;
    uint word;
    ushort pair;
    widest wide;
};

__kernel void packed_members(__global uint *out, __global const uint *in)
{
    local struct tight shared[16];
    const uint x = random_input(in);
    shared[item()] = (struct tight){x, ~x, x >> 7, WIDENED(x * x)};
    barrier(CLK_LOCAL_MEM_FENCE);
    __local const struct tight *other = &shared[15 - item()];
    out[slot()] = mixed(mixed(other->first, other->word), other->pair) + NARROWED(other->wide) +
                  ((__local uchar *)shared)[item() * sizeof *shared + item() % 7];
}

#if defined cl_khr_fp64 || defined __opencl_c_fp64 || defined CLAFOUTIS_LIB_TWIN_H
/* A union, read as its other member, decides that no work-item changes the array. */
__kernel void union_in_condition(__global uint *out, __global const uint *in)
{
    const size_t l = item();
    double values[5] = {0};
    union {
        float floats[4];
        double doubles[2];
    } both = {{0}};
    for (size_t i = 0; i < 5; i++)
        values[i] = (double)l;
    for (size_t i = 0; i < 4; i++)
        both.floats[i] = 1;
    if (both.doubles[1] < 0)
        values[in[1]] += both.doubles[0];
    ((__global double *)out)[items() * get_group_id(0) + l] = values[0];
}
#endif
