/* Dot products of four signed bytes, in registers: by hand and by the built-in functions. */
#include "utests/lib/builtin.h"
#include "utests/lib/groups.h"

/* With starts below START_BOUND and at most MOST_STEPS, no sum overflows or saturates. */
enum { CHAINS = 8, START_BOUND = 1 << 26, MOST_STEPS = 16384, DISTINCT_ITEMS = 61 };
enum { GROUP_SIZE = 256, CPU_ITEMS = 4096, GPU_ITEMS = 65536 }; /* items for each compute unit */

static const cl_char weights[4] = {-128, 77, 127, -45};

static const struct method {
    const char *name, *macro, *feature;
} methods[] = {
    {"by_hand", "BY_HAND", NULL},
    {"vector", "VECTOR", "__opencl_c_integer_dot_product_input_4x8bit"},
    {"packed", "PACKED", "__opencl_c_integer_dot_product_input_4x8bit_packed"},
    {"saturating", "SATURATING", "__opencl_c_integer_dot_product_input_4x8bit_packed"},
};

static cl_uint model(cl_int start, size_t steps)
{
    cl_int sums[CHAINS];
    cl_uint total = 0;

    for (int i = 0; i < CHAINS; i++)
        sums[i] = start * (i + 1);
    for (size_t step = 0; step < steps; step++)
        for (int i = 0; i < CHAINS; i++) {
            const cl_char *bytes = (const cl_char *)&sums[(i + 1) % CHAINS];
            for (size_t k = 0; k < OCL_COUNT(weights); k++)
                sums[i] += bytes[k] * weights[k];
        }
    for (int i = 0; i < CHAINS; i++)
        total += sums[i];
    return total;
}

static void codegen_dot_product(void)
{
    const struct method *method = ocl_axis_row("method");
    const size_t steps = ocl_param("steps");
    const char *language = NULL;
    cl_int starts[DISTINCT_ITEMS];
    cl_uint expected[DISTINCT_ITEMS];

    if (method->feature) {
        language = ocl_require_promoted_to_3_1("cl_khr_integer_dot_product");
        ocl_require_feature(method->feature);
    }
    if (steps > MOST_STEPS)
        ocl_skip("a launch has at most %d steps", MOST_STEPS);
    for (size_t i = 0; i < DISTINCT_ITEMS; i++) {
        starts[i] = (cl_int)ocl_random_below(START_BOUND);
        expected[i] = model(starts[i], steps);
    }
    OCL_CREATE_KERNEL_WITH("codegen_dot_product",
                           "%s -DADD_DOT=%s -DSTEPS=%zu -DCHAINS=%d -DDISTINCT_ITEMS=%d",
                           language ? language : "", method->macro, steps, CHAINS, DISTINCT_ITEMS);
    ocl_cover(ocl_device_number(CL_DEVICE_MAX_COMPUTE_UNITS) *
                  (ocl_is_cpu() ? CPU_ITEMS : GPU_ITEMS),
              1, GROUP_SIZE, 1);
    buf[0] = ocl_input_buffer(starts, sizeof starts);
    buf[1] = ocl_output_buffer(globals[0] * sizeof *expected);
    OCL_ARGS(buf[0], buf[1], weights);

    OCL_MEASURE(.operations = 8.0 * globals[0] * CHAINS * steps,
                .counts = "four multiplications and four additions for each dot product") {
        OCL_NDRANGE(1);
    }

    const cl_uint *actual = ocl_read(buf[1]);
    OCL_ASSERT_EACH_EQUAL(i, globals[0], actual[i], expected[i % DISTINCT_ITEMS]);
}

OCL_CASE(codegen_dot_product, "Measures dot products of bytes, by hand and by built-in functions.")
{
    OCL_AXIS(method, methods)
        OCL_BENCHMARK("{method}", .params = "steps=256", .ceiling = "peak_compute/int32",
                      .slow = true);
}
