/* What half saves where memory is the limit. peak_compute/fp16 has the rate of its arithmetic. */
#include "utests/lib/groups.h"
#include "utests/lib/pattern.h"
#include "utests/lib/types.h"

/* Whole inputs below INPUT_BOUND have results that a half holds exactly. */
enum { FACTOR = 3, INPUT_BOUND = 683 };
enum { GROUP_SIZE = 256, CPU_WIDTH = 16, GPU_VECTOR_BYTES = 16, ROW = GROUP_SIZE * CPU_WIDTH };

static const struct method {
    const char *name;
    const struct ocl_type *stored;
    bool converts; /* it computes in float, which needs no extension */
} methods[] = {{"float", &ocl_types[OCL_FLOAT], false},
               {"vload_half", &ocl_types[OCL_HALF], true},
               {"half", &ocl_types[OCL_HALF], false}};

static void codegen_half(void)
{
    const struct method *method = ocl_axis_row("method");
    const struct ocl_type *type = method->stored;
    const size_t n = ocl_param("n"), bytes = n * type->size;
    const size_t width = ocl_is_cpu() ? CPU_WIDTH : GPU_VECTOR_BYTES / type->size;

    if (!method->converts)
        ocl_require_type(type);
    if (n % ROW)
        ocl_skip("n must be a multiple of %d", ROW);
    ocl_require_memory(1.0 * n * type->size, 2.0 * n * type->size);

    void *in = ocl_alloc(OCL_TILE_BYTES), *expected = ocl_alloc(OCL_TILE_BYTES);
    for (size_t i = 0; i < OCL_TILE_BYTES / type->size; i++) {
        const size_t x = ocl_random_below(INPUT_BOUND);
        ocl_put_value(type, in, i, x);
        ocl_put_value(type, expected, i, x * FACTOR + 1);
    }
    OCL_CREATE_KERNEL_FROM_SOURCE(
        ocl_format("%s%s", method->converts ? "" : ocl_type_pragma(type),
                   ocl_kernel_source("codegen_half.cl")),
        "codegen_half",
        ocl_format("-DT=%s -DCONVERTS=%d -DWIDTH=%zu -DFACTOR=%d -DSTREAMING", type->name,
                   method->converts, width, FACTOR));
    buf[0] = ocl_pattern_buffer(in, bytes);
    buf[1] = ocl_output_buffer(bytes);
    OCL_ARGS(buf[0], buf[1]);
    globals[0] = n / width;
    locals[0] = ocl_fit_group(GROUP_SIZE);

    OCL_MEASURE(.items = n, .bytes = 2.0 * bytes,
                .counts = "elements, each read, multiplied, added to and written") {
        OCL_NDRANGE(1);
    }

    const size_t row_bytes = ROW * type->size;
    ocl_assert_pattern_buffer(buf[1], expected, (struct ocl_rows){row_bytes, n / ROW, row_bytes});
}

OCL_CASE(codegen_half, "Scales an array of floats, of halves by way of float, and of halves.")
{
    OCL_AXIS(method, methods)
        OCL_BENCHMARK("{method}", .params = "n=67108864", .slow = true,
                      .ceiling = "peak_bandwidth/global_copy");
}
