/* The expected output, through a double-precision FFT: the direct sums would take seconds. It
 * shares no code with cl_fft, and the plain loops of host_scalar are checked against it. */
#include "method.h"

#include <complex.h>
#include <omp.h>

/* Below this length of line, one thread takes a fraction of a second. */
enum { THREADED_SIZE = 2048 };

struct transform {
    size_t size;
    int threads;
    double complex *roots; /* those of a pass start at the index that equals its span */
    double complex *lines; /* two for each thread */
};

/* The least power of two in which no offset wraps around. */
static size_t transform_size(size_t n)
{
    size_t size = 2;
    while (size < n + n / 2 - 1)
        size *= 2;
    return size;
}

static struct transform plan_transform(size_t size)
{
    double complex *roots = ocl_alloc(size * sizeof *roots);
    for (size_t span = 1; span < size; span *= 2)
        for (size_t i = 0; i < span; i++)
            roots[span + i] = cexp(-M_PI * I * (double)i / (double)span);
    const int threads = size < THREADED_SIZE ? 1 : omp_get_max_threads();
    return (struct transform){size, threads, roots, ocl_alloc(2 * size * threads * sizeof *roots)};
}

static double complex *own_lines(struct transform plan)
{
    return plan.lines + 2 * plan.size * omp_get_thread_num();
}

/* The operator would also look for infinities, which takes as long as the product. */
static double complex times(double complex a, double complex b)
{
    double complex product;
    __real__ product = creal(a) * creal(b) - cimag(a) * cimag(b);
    __imag__ product = creal(a) * cimag(b) + cimag(a) * creal(b);
    return product;
}

/* From natural order to bit-reversed order. */
static void forward(struct transform plan, double complex *line)
{
    for (size_t span = plan.size / 2; span >= 1; span /= 2)
        for (double complex *a = line, *b = a + span; a < line + plan.size;
             a += 2 * span, b += 2 * span)
            for (size_t i = 0; i < span; i++) {
                const double complex difference = a[i] - b[i];
                a[i] += b[i];
                b[i] = times(difference, plan.roots[span + i]);
            }
}

/* Undoes forward(), but for a factor of the size. */
static void backward(struct transform plan, double complex *line)
{
    for (size_t span = 1; span < plan.size; span *= 2)
        for (double complex *a = line, *b = a + span; a < line + plan.size;
             a += 2 * span, b += 2 * span)
            for (size_t i = 0; i < span; i++) {
                const double complex turned = times(b[i], conj(plan.roots[span + i]));
                b[i] = a[i] - turned;
                a[i] += turned;
            }
}

/* The spectra of the rows, column by column. Two channels are taken as one complex number, since
 * the real part of z * conj(w) is their dot product. */
static double complex *transform_rows(struct transform plan, const float *two_channels, size_t n)
{
    double complex *columns = ocl_alloc(plan.size * n * sizeof *columns);
#pragma omp parallel for num_threads(plan.threads)
    for (size_t y = 0; y < n; y++) {
        double complex *line = own_lines(plan);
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

#pragma omp parallel for num_threads(plan.threads)
    for (size_t k = 0; k < plan.size; k++) {
        double complex *line = own_lines(plan), *weights = line + plan.size;
        transform_column(plan, line, base + k * task->n, task->n);
        transform_column(plan, weights, mask + k * task->n, task->n);
        for (size_t i = 0; i < plan.size; i++)
            line[i] = times(line[i], conj(weights[i]));
        backward(plan, line);
        for (size_t oy = 0; oy < task->side; oy++)
            rows[oy * plan.size + k] += line[oy];
    }
    ocl_free(base);
    ocl_free(mask);
}

double correlation_reference_bytes(size_t n)
{
    const size_t side = n / 2, lines = 2 * n + side;
    return (double)(lines * transform_size(n)) * sizeof(double complex) +
           (double)(side * side) * sizeof(double);
}

double *correlation_reference(const struct correlation_task *task)
{
    const struct transform plan = plan_transform(transform_size(task->n));
    double complex *rows = ocl_alloc_zeroed(task->side * plan.size * sizeof *rows);
    double *out = ocl_alloc(task->side * task->side * sizeof *out);

    for (int first = 0; first < CHANNELS; first += 2)
        add_channels(plan, task, first, rows);
#pragma omp parallel for num_threads(plan.threads)
    for (size_t oy = 0; oy < task->side; oy++) {
        double complex *row = rows + oy * plan.size;
        backward(plan, row);
        for (size_t ox = 0; ox < task->side; ox++)
            out[oy * task->side + ox] = creal(row[ox]) / (double)(plan.size * plan.size);
    }
    ocl_free(rows);
    return out;
}
