/* The rate of the common math built-ins, on scalars and on vectors. */
#include "utests/lib/groups.h"
#include "utests/lib/types.h"

/* A lane sums the function at STEPS points, so that arithmetic outweighs memory traffic. */
enum { STEPS = 64, DISTINCT_INPUTS = 512 };
enum { CPU_LANES = 1 << 14, CPU_GROUP = 32, GPU_LANES = 1 << 22, GPU_GROUP = 256 };
static const float step = 0.03125f, second_argument = 1.37f;

static double divide(double x)
{
    return second_argument / x;
}

static double reciprocal_root(double x)
{
    return 1 / sqrt(x);
}

static double power(double x)
{
    return pow(x, second_argument);
}

static double angle(double x)
{
    return atan2(x, second_argument);
}

static const struct function {
    const char *name, *call;
    double (*reference)(double);
    bool is_native;
} functions[] = {
    {"divide", "y/x", divide, false},
    {"sqrt", "sqrt(x)", sqrt, false},
    {"rsqrt", "rsqrt(x)", reciprocal_root, false},
    {"exp", "exp(x)", exp, false},
    {"log", "log(x)", log, false},
    {"pow", "pow(x,y)", power, false},
    {"sin", "sin(x)", sin, false},
    {"cos", "cos(x)", cos, false},
    {"atan2", "atan2(x,y)", angle, false},
    {"tanh", "tanh(x)", tanh, false},
    {"native_exp", "native_exp(x)", exp, true},
    {"native_sin", "native_sin(x)", sin, true},
};

static void check(const float *sums, size_t lanes, const float *inputs,
                  const struct function *function)
{
    /* Room for pow's 16 ulp and the additions. Native functions have no stated accuracy. */
    const double relative = function->is_native ? 1e-2 : 64 * FLT_EPSILON;
    double expected[DISTINCT_INPUTS] = {0}, tolerance[DISTINCT_INPUTS] = {0};

    for (size_t i = 0; i < DISTINCT_INPUTS; i++)
        for (int k = 0; k < STEPS; k++) {
            const double value = function->reference(inputs[i] + k * step);
            expected[i] += value;
            tolerance[i] += relative * fabs(value);
        }
    OCL_ASSERT_EACH_NEAR(i, lanes, sums[i], expected[i % DISTINCT_INPUTS],
                         tolerance[i % DISTINCT_INPUTS]);
}

static void codegen_math(void)
{
    const struct function *function = ocl_axis_row("function");
    const size_t width = ocl_axis_value("width"), lanes = ocl_is_cpu() ? CPU_LANES : GPU_LANES;
    float inputs[DISTINCT_INPUTS];

    /* From 0.25 to 4.25, with few enough bits that adding the steps is exact. */
    for (size_t i = 0; i < DISTINCT_INPUTS; i++)
        inputs[i] = 0.25f + ocl_random_below(1 << 18) * 0x1p-16f;
    ocl_build(
        ocl_format("#define CALL %s\n%s", function->call, ocl_kernel_source("codegen_math.cl")),
        ocl_format("-DREAL=%s -DSTEPS=%d -DINPUTS=%zu",
                   ocl_vector_name(&ocl_types[OCL_FLOAT], width), STEPS, DISTINCT_INPUTS / width));
    ocl_kernel("codegen_math");
    buf[0] = ocl_input_buffer(inputs, sizeof inputs);
    buf[1] = ocl_output_buffer(lanes * sizeof(float));
    OCL_ARGS(buf[0], buf[1], step, second_argument);
    ocl_cover(lanes / width, 1, ocl_is_cpu() ? CPU_GROUP : GPU_GROUP, 1);

    OCL_MEASURE(.operations = 1.0 * lanes * STEPS, .counts = "values of the function, in float") {
        OCL_NDRANGE(1);
    }

    check(ocl_read(buf[1]), lanes, inputs, function);
}

OCL_CASE(codegen_math, "Measures the rate of common math built-ins, on float and on float8.")
{
    OCL_AXIS(function, functions)
        OCL_AXIS_NUMBERS(width, 1, 8)
            OCL_BENCHMARK(width == 1 ? "{function}" : "{function}_v{width}", .slow = width > 1);
}
