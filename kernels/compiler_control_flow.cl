/* Branches and loops in which neighbouring work-items go different ways. */
#include "twin.h"

__kernel void nested_branches(__global uint *out, __global const uint *in)
{
    uint x = random_input(in);
    if (x & 1) {
        if (x & 2)
            out[slot()] = 1;
        else if (x & 4)
            return;
        x *= 3;
    } else if ((x & 2) && !(x & 8)) {
        x = (x & 16) ? x >> 3 : ((x & 32) ? ~x : in[x >> 24]);
    } else if (x & 4) {
        out[slot()] = 2;
        return;
    }
    out[slot()] += x;
}

static uint noted(uint *trail, uint mark, uint value)
{
    *trail = *trail * 10 + mark;
    return value;
}

__kernel void short_circuit(__global uint *out, __global const uint *in)
{
    const uint x = in[slot()];
    uint trail = 0;
    const uint both = noted(&trail, 1, x & 1) && noted(&trail, 2, x & 2);
    const uint either = noted(&trail, 3, x & 4) || (noted(&trail, 4, x & 8) && noted(&trail, 5, 1));
    const uint chosen = (x & 16) ? noted(&trail, 6, 2) : noted(&trail, 7, 3);
    out[slot()] = trail * 16 + chosen * 4 + both * 2 + either;
}

__kernel void break_and_continue(__global uint *out, __global const uint *in)
{
    const uint x = random_input(in);
    uint sum = 0;
    for (uint i = 0; i < x % 7; i++) {
        if ((x >> i) & 1)
            continue;
        uint j = 0;
        do {
            if ((x >> (j + 8)) & 1)
                continue;
            if (i + j == 6)
                break;
            sum = mixed(sum, i * 8 + j);
        } while (++j < in[5]);
        if (sum % 5 == 1)
            break;
        sum += j;
    }
    out[slot()] = sum;
}

__kernel void switch_in_loop(__global uint *out, __global const uint *in)
{
    uint x = random_input(in), sum = 0;
    for (uint i = 0; i < in[8]; i++, x >>= 3) {
        switch (x & 7) {
        case 0:
            sum += 3;
            /* fall through */
        default:
            sum *= 5;
            /* fall through */
        case 2:
            sum ^= 0x55;
            break;
        case 3:
            continue;
        case 5:
        case 6:
            if (sum & 1)
                break;
            out[slot()] = sum;
            return;
        }
        sum = mixed(sum, i);
    }
    out[slot()] = ~sum;
}

#ifdef HAS_INT64
/* The labels differ only in their upper halves. */
__kernel void switch_on_long(__global uint *out, __global const uint *in)
{
    switch (((long)in[slot() % 7] - 3) * 0x100000000L + in[slot() % 2]) {
    case -0x200000000L:
        out[slot()] = 1;
        break;
    case 0:
        out[slot()] = in[20];
        break;
    case 0x100000001L:
        out[slot()] = in[slot()];
        break;
    case 0x300000000L:
        break;
    default:
        out[slot()] = 4;
    }
}
#endif

/* Compilers turn this into a table in memory. */
__kernel void switch_of_constants(__global uint *out, __global const uint *in)
{
    uint value = 5;
    switch ((int)in[slot() % 9] - 3) {
    case -2:
        value = 700;
        break;
    case -1:
        value = 13;
        break;
    case 0:
        value = 90001;
        break;
    case 1:
        value = 2;
        break;
    case 3:
        value = 0xfffffff0;
        break;
    default:
        break;
    }
    out[slot()] = value;
}

__kernel void gotos(__global uint *out, __global const uint *in)
{
    uint x = random_input(in), sum = 0, retries = 0;
again:
    for (uint i = 0; i < in[3]; i++)
        for (uint j = 0; j < in[4]; j++) {
            sum = mixed(sum, x >> (i * 4 + j));
            if (sum % 11 == 0)
                goto done;
            if (sum % 7 == 0 && retries++ < 3)
                goto again;
        }
    sum += 1000;
done:
    out[slot()] = sum + retries;
}

static uint first_pair_with_product(uint product, uint bound)
{
    for (uint i = 2; i < bound; i++)
        for (uint j = i; j < bound; j++)
            if (i * j == product)
                return i * 100 + j;
    return 1;
}

__kernel void return_from_loops(__global uint *out, __global const uint *in)
{
    for (uint i = 0; i < in[3]; i++)
        out[slot()] = mixed(out[slot()], first_pair_with_product(slot() + i, in[12]));
}

/* Variables that trade places on each trip, and one that is used a trip late. */
__kernel void rotating_variables(__global uint *out, __global const uint *in)
{
    uint a = 1, b = in[2], c = slot(), previous = 0;
    for (uint i = 0; i < slot() % 8; i++) {
        const uint first = a;
        previous = c;
        a = b;
        b = c;
        c = first;
    }
    out[slot()] = mixed(mixed(mixed(a, b), c), previous);
}

/* The counter is the same for all items that are still in the loop, but not after it. */
__kernel void counter_after_loop(__global uint *out, __global const uint *in)
{
    uint i = 0, seen;
    while ((seen = in[i + 100]) < slot() % 13 + 100)
        i++;
    out[slot()] = mixed(in[i * 2], seen);
}

#define CASE(n)                                                                                    \
    case n:                                                                                        \
        out[slot()] = mixed(in[n], n);                                                             \
        break;
#define CASES_4(n) CASE(n) CASE(n + 1) CASE(n + 2) CASE(n + 3)
#define CASES_16(n) CASES_4(n) CASES_4(n + 4) CASES_4(n + 8) CASES_4(n + 12)
#define CASES_64(n) CASES_16(n) CASES_16(n + 16) CASES_16(n + 32) CASES_16(n + 48)

/* A compiler may turn this into branches nested deeper than it can run. */
__kernel void switch_of_128_cases(__global uint *out, __global const uint *in)
{
    switch (in[slot()]) {
        CASES_64(0)
        CASES_64(64)
    }
}

/* The value is that of the last trip, not the one that ends the loop. */
__kernel void value_from_last_trip(__global uint *out, __global const uint *in)
{
    const size_t l = get_local_id(0);
    uint last = slot();
    for (uint i = 0; i <= in[39]; i++) {
        last = i;
        if (l <= in[20])
            return;
    }
    out[slot()] = last;
}

#ifdef HAS_INT64
__kernel void wrapping_counters(__global uint *out, __global const uint *in)
{
    const uint trips = slot() % 11;
    uint sum = 0;
    for (uchar i = in[250]; i != (uchar)(250 + trips); i++)
        sum = mixed(sum, in[i]);
    for (uint i = trips; i-- > 0;)
        sum = mixed(sum, i);
    for (ulong i = 0xfffffffcUL; i < 0xfffffffcUL + trips; i++)
        sum = mixed(sum, i >> 31);
    out[slot()] = sum;
}
#endif

__kernel void counting_down_past_zero(__global uint *out, __global const uint *in)
{
    uint sum = 0;
    for (int i = slot() % 11; i >= -(int)in[4]; i -= 3)
        sum = mixed(sum, i / 2);
    out[slot()] = sum;
}

/* Compilers replace these loops with formulas, which must wrap around as the loops do. */
__kernel void summed_series(__global uint *out, __global const uint *in)
{
    uint linear = 0, cubic = 0;
    for (uint i = 0; i < in[slot()] * 9; i++) {
        linear += i * 0x01234567;
        cubic += i * i * i;
    }
    out[slot()] = linear ^ cubic;
}

/* The load is far outside the buffer wherever the guard keeps it from happening. */
__kernel void guarded_load(__global uint *out, __global const uint *in)
{
    const uint index = slot() % in[3] ? slot() : 0x30000000 + slot();
    uint sum = 1;
    for (uint i = 0; i < in[4]; i++)
        if (index < NUMBERS)
            sum = mixed(sum, in[index]);
    out[slot()] = sum;
}

/* The inner loop's trips are the same for all work-items, and the outer loop's are not. */
__kernel void even_loop_in_uneven_loop(__global uint *out, __global const uint *in)
{
    uint bound = 1, sum = 0;
    do {
        bound *= 2;
        for (uint i = 0; i < in[3]; i++)
            sum = mixed(sum, i);
    } while (bound < get_local_id(0));
    out[slot()] = sum;
}

/* The inner loop would never end for a work-item beyond the group, such as a spare vector lane. */
__kernel void endless_beyond_group(__global uint *out, __global const uint *in)
{
    for (uint i = 0; i < 3; i++)
        do
            out[slot()]++;
        while (get_local_id(0) >= get_local_size(0));
}
