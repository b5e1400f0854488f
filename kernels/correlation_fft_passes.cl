/* In-place transforms of SIZE points in local memory, by a group of GROUP work-items. Included
 * once for each type REAL, whose lanes are independent transforms; NAMED() tells the copies apart.
 * SIZE is RADIX_0 * RADIX_1 * RADIX_2 * 8 * 8, where a radix is 1, 2, 3, 4 or 8. */

#define COMPLEX NAMED(complex)
typedef struct {
    REAL re, im;
} COMPLEX;

INLINE COMPLEX NAMED(times)(COMPLEX a, float2 w)
{
    return (COMPLEX){a.re * w.x - a.im * w.y, a.re * w.y + a.im * w.x};
}

INLINE COMPLEX NAMED(times_minus_i)(COMPLEX a)
{
    return (COMPLEX){a.im, -a.re};
}

INLINE void NAMED(dft2)(COMPLEX *a, COMPLEX *b)
{
    const COMPLEX difference = {a->re - b->re, a->im - b->im};
    *a = (COMPLEX){a->re + b->re, a->im + b->im};
    *b = difference;
}

INLINE void NAMED(dft3)(COMPLEX *v)
{
    const float sin_60 = 0.866025403784f;
    NAMED(dft2)(&v[1], &v[2]);
    const COMPLEX middle = {v[0].re - 0.5f * v[1].re, v[0].im - 0.5f * v[1].im};
    v[0] = (COMPLEX){v[0].re + v[1].re, v[0].im + v[1].im};
    v[1] = middle;
    v[2] = (COMPLEX){sin_60 * v[2].im, -sin_60 * v[2].re};
    NAMED(dft2)(&v[1], &v[2]);
}

INLINE void NAMED(dft4)(COMPLEX *v)
{
    NAMED(dft2)(&v[0], &v[2]);
    NAMED(dft2)(&v[1], &v[3]);
    const COMPLEX even_difference = v[2];
    v[2] = v[1];
    v[1] = even_difference;
    v[3] = NAMED(times_minus_i)(v[3]);
    NAMED(dft2)(&v[0], &v[2]);
    NAMED(dft2)(&v[1], &v[3]);
}

INLINE void NAMED(dft8)(COMPLEX *v)
{
    COMPLEX even[4] = {v[0], v[2], v[4], v[6]}, odd[4] = {v[1], v[3], v[5], v[7]};
    NAMED(dft4)(even);
    NAMED(dft4)(odd);
    odd[1] = NAMED(times)(odd[1], (float2)(M_SQRT1_2_F, -M_SQRT1_2_F));
    odd[2] = NAMED(times_minus_i)(odd[2]);
    odd[3] = NAMED(times)(odd[3], (float2)(-M_SQRT1_2_F, -M_SQRT1_2_F));
#pragma unroll
    for (int j = 0; j < 4; j++) {
        v[j] = even[j];
        v[j + 4] = odd[j];
        NAMED(dft2)(&v[j], &v[j + 4]);
    }
}

INLINE void NAMED(dft)(COMPLEX *v, uint radix)
{
    if (radix == 2)
        NAMED(dft2)(&v[0], &v[1]);
    else if (radix == 3)
        NAMED(dft3)(v);
    else if (radix == 4)
        NAMED(dft4)(v);
    else
        NAMED(dft8)(v);
}

/* Multiplies v[j] by root^j. */
INLINE void NAMED(twiddle)(COMPLEX *v, uint radix, float2 root)
{
    float2 w = root;
#pragma unroll
    for (uint j = 1; j < 8; j++)
        if (j < radix) {
            v[j] = NAMED(times)(v[j], w);
            w = (float2)(w.x * root.x - w.y * root.y, w.x * root.y + w.y * root.x);
        }
}

/* Each butterfly writes the points that it read, `span` apart, so one barrier a pass is enough. */
INLINE void NAMED(pass)(__local REAL *re, __local REAL *im, __global const float2 *roots,
                        uint radix, uint span, bool scrambling)
{
    if (radix == 1)
        return;
    for (uint butterfly = get_local_id(0); butterfly < SIZE / radix; butterfly += GROUP) {
        const uint position = butterfly % span, first = (butterfly - position) * radix + position;
        const float2 root = roots[position * (SIZE * SLICES / (radix * span))];
        COMPLEX v[8];
#pragma unroll
        for (uint j = 0; j < 8; j++)
            if (j < radix)
                v[j] = (COMPLEX){re[slot(first + j * span)], im[slot(first + j * span)]};
        if (!scrambling && span > 1)
            NAMED(twiddle)(v, radix, root);
        NAMED(dft)(v, radix);
        if (scrambling && span > 1)
            NAMED(twiddle)(v, radix, root);
#pragma unroll
        for (uint j = 0; j < 8; j++)
            if (j < radix) {
                re[slot(first + j * span)] = v[j].re;
                im[slot(first + j * span)] = v[j].im;
            }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* The forward transform, from natural order to digit-reversed order. */
INLINE void NAMED(transform_scrambling)(__local REAL *re, __local REAL *im,
                                        __global const float2 *roots)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    NAMED(pass)(re, im, roots, RADIX_0, 64 * RADIX_2 * RADIX_1, true);
    NAMED(pass)(re, im, roots, RADIX_1, 64 * RADIX_2, true);
    NAMED(pass)(re, im, roots, RADIX_2, 64, true);
    NAMED(pass)(re, im, roots, 8, 8, true);
    NAMED(pass)(re, im, roots, 8, 1, true);
}

/* The same transform, from digit-reversed order to natural order. */
INLINE void NAMED(transform_unscrambling)(__local REAL *re, __local REAL *im,
                                          __global const float2 *roots)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    NAMED(pass)(re, im, roots, 8, 1, false);
    NAMED(pass)(re, im, roots, 8, 8, false);
    NAMED(pass)(re, im, roots, RADIX_2, 64, false);
    NAMED(pass)(re, im, roots, RADIX_1, 64 * RADIX_2, false);
    NAMED(pass)(re, im, roots, RADIX_0, 64 * RADIX_2 * RADIX_1, false);
}

#undef COMPLEX
#undef REAL
#undef NAMED
