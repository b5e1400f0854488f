/* The expected output, through a double-precision FFT: the direct sums would take seconds. It
 * shares no code with cl_fft, and the plain loops of host_scalar are checked against it. */
#include "method.h"

#include <complex.h>

struct transform {
    size_t size;
    double complex *roots;
};

static struct transform plan_transform(size_t least_size)
{
    size_t size = 2;
    while (size < least_size)
        size *= 2;
    double complex *roots = ocl_alloc(size / 2 * sizeof *roots);
    for (size_t i = 0; i < size / 2; i++)
        roots[i] = cexp(-2 * M_PI * I * (double)i / (double)size);
    return (struct transform){size, roots};
}

/* From natural order to bit-reversed order. */
static void forward(struct transform plan, double complex *line)
{
    for (size_t span = plan.size / 2, step = 1; span >= 1; span /= 2, step *= 2)
        for (double complex *a = line, *b = a + span; a < line + plan.size;
             a += 2 * span, b += 2 * span)
            for (size_t i = 0; i < span; i++) {
                const double complex difference = a[i] - b[i];
                a[i] += b[i];
                b[i] = difference * plan.roots[i * step];
            }
}

/* Undoes forward(), but for a factor of the size. */
static void backward(struct transform plan, double complex *line)
{
    for (size_t span = 1, step = plan.size / 2; span < plan.size; span *= 2, step /= 2)
        for (double complex *a = line, *b = a + span; a < line + plan.size;
             a += 2 * span, b += 2 * span)
            for (size_t i = 0; i < span; i++) {
                const double complex turned = b[i] * conj(plan.roots[i * step]);
                b[i] = a[i] - turned;
                a[i] += turned;
            }
}

/* The spectra of the rows, column by column. Two channels are taken as one complex number, since
 * the real part of z * conj(w) is their dot product. */
static double complex *transform_rows(struct transform plan, const float *two_channels, size_t n)
{
    double complex *line = ocl_alloc(plan.size * sizeof *line);
    double complex *columns = ocl_alloc(plan.size * n * sizeof *columns);
    for (size_t y = 0; y < n; y++) {
        const float *row = two_channels + CHANNELS * y * n;
        for (size_t x = 0; x < plan.size; x++)
            line[x] = x < n ? row[CHANNELS * x] + I * row[CHANNELS * x + 1] : 0;
        forward(plan, line);
        for (size_t k = 0; k < plan.size; k++)
            columns[k * n + y] = line[k];
    }
    return columns;
}

static void transform_column(struct transform plan, double complex *line,
                             const double complex *column, size_t n)
{
    for (size_t y = 0; y < plan.size; y++)
        line[y] = y < n ? column[y] : 0;
    forward(plan, line);
}

/* Adds the share of two channels to the spectra of the output's rows. */
static void add_channels(struct transform plan, const struct correlation_task *task, int first,
                         double complex *rows)
{
    double complex *base = transform_rows(plan, task->base + first, task->n);
    double complex *mask = transform_rows(plan, task->mask + first, task->n);
    double complex *line = ocl_alloc(plan.size * sizeof *line);
    double complex *weights = ocl_alloc(plan.size * sizeof *weights);

    for (size_t k = 0; k < plan.size; k++) {
        transform_column(plan, line, base + k * task->n, task->n);
        transform_column(plan, weights, mask + k * task->n, task->n);
        for (size_t i = 0; i < plan.size; i++)
            line[i] *= conj(weights[i]);
        backward(plan, line);
        for (size_t oy = 0; oy < task->side; oy++)
            rows[oy * plan.size + k] += line[oy];
    }
    ocl_free(base);
    ocl_free(mask);
}

double *correlation_reference(const struct correlation_task *task)
{
    const struct transform plan = plan_transform(task->n + task->side - 1);
    double complex *rows = ocl_alloc_zeroed(task->side * plan.size * sizeof *rows);
    double *out = ocl_alloc(task->side * task->side * sizeof *out);

    for (int first = 0; first < CHANNELS; first += 2)
        add_channels(plan, task, first, rows);
    for (size_t oy = 0; oy < task->side; oy++) {
        double complex *row = rows + oy * plan.size;
        backward(plan, row);
        for (size_t ox = 0; ox < task->side; ox++)
            out[oy * task->side + ox] = creal(row[ox]) / (double)(plan.size * plan.size);
    }
    ocl_free(rows);
    return out;
}
