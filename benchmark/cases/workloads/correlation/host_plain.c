/* The plain host methods. They sum row by row, as one running float would drift too far. */
#include "method.h"

typedef float pixel __attribute__((vector_size(PIXEL_BYTES)));

static void compute_scalar(const struct correlation_task *task)
{
    const size_t n = task->n;
    for (size_t oy = 0; oy < task->side; oy++)
        for (size_t ox = 0; ox < task->side; ox++) {
            float total = 0;
            for (size_t r = 0; r < n - oy; r++) {
                const float *b = task->base + CHANNELS * ((oy + r) * n + ox);
                const float *m = task->mask + CHANNELS * r * n;
                float sum = 0;
                for (size_t c = 0; c < n - ox; c++, b += CHANNELS, m += CHANNELS)
                    sum += b[0] * m[0] + b[1] * m[1] + b[2] * m[2] + b[3] * m[3];
                total += sum;
            }
            task->out[oy * task->side + ox] = total;
        }
}

static void compute_simd(const struct correlation_task *task)
{
    const size_t n = task->n;
    const pixel *base = (const pixel *)task->base, *mask = (const pixel *)task->mask;
#pragma omp parallel for schedule(dynamic)
    for (size_t oy = 0; oy < task->side; oy++)
        for (size_t ox = 0; ox < task->side; ox++) {
            pixel total = {0};
            for (size_t r = 0; r < n - oy; r++) {
                pixel sum = {0};
                for (size_t c = 0; c < n - ox; c++)
                    sum += base[(oy + r) * n + ox + c] * mask[r * n + c];
                total += sum;
            }
            task->out[oy * task->side + ox] = total[0] + total[1] + total[2] + total[3];
        }
}

const struct correlation_method correlation_host_scalar = {.compute = compute_scalar};
const struct correlation_method correlation_host_simd = {.compute = compute_simd};
