/* A work-item moves VECTORS vectors of WIDTH words, which lie STEP vectors apart. */
#include "streaming_store.h"

#if WIDTH == 16
typedef uint16 vector;
#define LANES (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define FOLD_TO_4(v) (v.s0123 + v.s4567 + v.s89ab + v.scdef)
#else
typedef uint4 vector;
#define LANES (uint4)(0, 1, 2, 3)
#define FOLD_TO_4(v) v
#endif

uint sum_lanes(vector v)
{
    const uint4 four = FOLD_TO_4(v);

    return four.x + four.y + four.z + four.w;
}

size_t first_vector(size_t item)
{
    return item / STEP * STEP * VECTORS + item % STEP;
}

kernel void global_read(global const vector *in, global uint *sums)
{
    /* Two streams, half the input apart, keep more of a CPU's prefetches in flight than one. */
    const size_t item = get_global_id(0), half_way = get_global_size(0) * VECTORS / 2;
    vector sum = 0;

    in += item / STEP * STEP * VECTORS / 2 + item % STEP;
    for (int i = 0; i < VECTORS / 2; i++)
        sum += in[i * STEP] + in[half_way + i * STEP];
    sums[item] = sum_lanes(sum);
}

/* Word i becomes i % TILE_LENGTH. */
kernel void global_write(global vector *out)
{
    const size_t first = first_vector(get_global_id(0));
    vector words = (uint)first % TILE_LENGTH * WIDTH % TILE_LENGTH + LANES;

    for (int i = 0; i < VECTORS; i++) {
        words = words >= TILE_LENGTH ? words - TILE_LENGTH : words;
        STORE(&out[first + i * STEP], words);
        words += STEP * WIDTH;
    }
}

kernel void global_copy(global const vector *in, global vector *out)
{
    const size_t first = first_vector(get_global_id(0));

    for (int i = 0; i < VECTORS; i++)
        STORE(&out[first + i * STEP], in[first + i * STEP]);
}

#ifdef __IMAGE_SUPPORT__
kernel void image_read(read_only image2d_t image, global uint *sums)
{
    const int first = first_vector(get_global_id(0)), y = get_global_id(1);
    vector sum = 0;

    for (int i = 0; i < VECTORS; i++)
        sum.s0123 += read_imageui(image, (int2)(first + i * STEP, y));
    sums[y * get_global_size(0) + get_global_id(0)] = sum_lanes(sum);
}
#endif

#define TABLE_VECTORS (16384 / sizeof(vector))

/* The stride is an argument, so that no compiler can tell which reads repeat. This is a macro
 * because a function's pointer has one address space. */
#define SUM_TABLE(table)                                                                           \
    vector a = 0, b = 0, c = 0, d = 0;                                                             \
    const uint first = get_local_id(0) * spread;                                                   \
    for (uint at = first; at < first + rounds * stride; at += stride) {                            \
        const size_t start = at % (TABLE_VECTORS / 2);                                             \
        _Pragma("unroll") for (int i = 0; i < VECTORS; i += 4)                                     \
        {                                                                                          \
            a += table[start + i * STEP];                                                          \
            b += table[start + (i + 1) * STEP];                                                    \
            c += table[start + (i + 2) * STEP];                                                    \
            d += table[start + (i + 3) * STEP];                                                    \
        }                                                                                          \
    }                                                                                              \
    sums[get_global_id(0)] = get_local_id(0) + sum_lanes(a + b + c + d)

kernel void local_read(global const vector *in, global uint *sums, uint spread, uint rounds,
                       uint stride)
{
    local vector table[TABLE_VECTORS];

    for (size_t i = get_local_id(0); i < TABLE_VECTORS; i += get_local_size(0))
        table[i] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    SUM_TABLE(table);
}

kernel void constant_read(constant vector *table, global uint *sums, uint spread, uint rounds,
                          uint stride)
{
    SUM_TABLE(table);
}
