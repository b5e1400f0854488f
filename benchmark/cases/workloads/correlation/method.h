/* One correlation, and what a method for it provides. */
#ifndef CLAFOUTIS_CORRELATION_METHOD_H
#define CLAFOUTIS_CORRELATION_METHOD_H

#include "utests/utest_helper.h"

enum { CHANNELS = 4, PIXEL_BYTES = CHANNELS * sizeof(float) };
/* A padded image has this many rows of zeros above and below, and at least this many zero pixels
 * after each row, so that a tile of outputs needs no test for the edges. */
enum { MARGIN = 16 };
/* A device method keeps its memory objects in buf[]. Kernels write those from OUT_BUFFER on. */
enum { BASE_BUFFER, MASK_BUFFER, TABLE_BUFFER, OUT_BUFFER, SCRATCH_BUFFER };

struct correlation_task {
    size_t n, side;           /* the images are n x n, the output side x side */
    const float *base, *mask; /* tightly packed */
    float *out;               /* where a host method writes */
    void *plan;               /* whatever the method's set_up leaves for its compute */
};

struct correlation_source {
    const char *file, *options;
};

struct correlation_method {
    /* Skips if the device cannot run the method at this size. NULL for a host method. */
    struct correlation_source (*source)(size_t n);
    /* Makes kernels of `program`, pads and uploads; buf[OUT_BUFFER] exists. May be NULL. */
    void (*set_up)(struct correlation_task *task);
    /* Computes the output, or enqueues all that does. */
    void (*compute)(const struct correlation_task *task);
    bool is_fft; /* neither exact nor bound by the direct count */
};

extern const struct correlation_method correlation_host_scalar, correlation_host_simd,
    correlation_host_blocked, correlation_host_blocked_f64, correlation_cl_rows,
    correlation_cl_buffer, correlation_cl_image, correlation_cl_tiled_for_cpu,
    correlation_cl_tiled_for_gpu, correlation_cl_fft, correlation_cl_fft_in_slices;

/* Pixels from one padded row to the next: whole cache lines, and an odd number of pairs of them, so
 * that a column does not fall in a few sets of the cache. */
static inline size_t correlation_pitch(size_t n)
{
    return ocl_round_up(n + MARGIN, 8) | 8;
}

static inline size_t correlation_padded_floats(size_t n, size_t pitch)
{
    return CHANNELS * pitch * (n + 2 * MARGIN);
}

static inline float *correlation_pad(const float *image, size_t n, size_t pitch)
{
    float *padded = ocl_alloc_zeroed(correlation_padded_floats(n, pitch) * sizeof(float));
    for (size_t y = 0; y < n; y++)
        memcpy(padded + CHANNELS * (MARGIN + y) * pitch, image + CHANNELS * y * n, n * PIXEL_BYTES);
    return padded;
}

/* By a command, since a driver may put off CL_MEM_COPY_HOST_PTR's transfer until the first launch,
 * which would move its time to the wrong phase. */
static inline cl_mem correlation_upload(const void *contents, size_t bytes)
{
    cl_mem buffer;
    OCL_CREATE_BUFFER(buffer, CL_MEM_READ_ONLY, bytes, NULL);
    OCL_CALL(clEnqueueWriteBuffer, queue, buffer, CL_TRUE, 0, bytes, contents, 0, NULL, NULL);
    return buffer;
}

static inline cl_mem correlation_upload_and_free(float *floats, size_t count)
{
    cl_mem buffer = correlation_upload(floats, count * sizeof *floats);
    ocl_free(floats);
    return buffer;
}

/* The right output, in double precision. */
double *correlation_reference(const struct correlation_task *task);
/* The host memory that it takes at its peak. */
double correlation_reference_bytes(size_t n);

#endif
