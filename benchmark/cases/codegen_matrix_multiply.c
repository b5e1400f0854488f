/* Multiplies two square float matrices, a tile at a time through local memory. */
#include "utests/lib/groups.h"

enum { GROUP_SIDE = 16 };

/* Small integers keep every sum exact, in any order. */
static float *random_matrix(size_t n)
{
    float *matrix = ocl_random_floats(n * n);

    for (size_t i = 0; i < n * n; i++)
        matrix[i] = (int)(matrix[i] * 8) - 3;
    return matrix;
}

static double *times_vector(const float *matrix, const double *vector, size_t n)
{
    double *product = ocl_alloc_zeroed(n * sizeof *product);

    for (size_t row = 0; row < n; row++)
        for (size_t column = 0; column < n; column++)
            product[row] += matrix[row * n + column] * vector[column];
    return product;
}

/* Freivalds' test: C v = A (B v) for a random v, which any wrong element of a row upsets. */
static void check(const float *a, const float *b, const float *c, size_t n)
{
    double *v = ocl_alloc(n * sizeof *v);

    for (size_t i = 0; i < n; i++)
        v[i] = 1 + ocl_random_below(1024);
    const double *weighted_rows = times_vector(c, v, n);
    const double *expected = times_vector(a, times_vector(b, v, n), n);
    OCL_ASSERT_EACH_EQUAL(row, n, weighted_rows[row], expected[row]);
}

/* Returns the side of the largest square group that the kernel, built for it, allows. */
static size_t create_kernel(size_t outputs)
{
    for (size_t side = GROUP_SIDE;; side /= 2) {
        ocl_require_local_memory(2 * side * side * outputs * sizeof(float));
        ocl_kernel_from_file("codegen_matrix_multiply.cl", "multiply",
                             ocl_format("-DSIDE=%zu -DOUTPUTS=%zu", side, outputs));
        if (ocl_fit_group(side * side) == side * side)
            return side;
    }
}

static void codegen_matrix_multiply(void)
{
    const size_t n = ocl_param("n"), outputs = ocl_axis_value("outputs");
    const double flops = 2.0 * n * n * n;

    ocl_require_memory(4.0 * n * n, 12.0 * n * n);
    ocl_require_iteration_time(flops / (ocl_is_cpu() ? 1e10 : 1e12));
    const size_t bytes = n * n * sizeof(float);
    const float *a = random_matrix(n), *b = random_matrix(n);
    const size_t side = create_kernel(outputs), items = ocl_divide_up(n, outputs);
    buf[0] = ocl_input_buffer(a, bytes);
    buf[1] = ocl_input_buffer(b, bytes);
    buf[2] = ocl_output_buffer(bytes);
    OCL_ARGS(buf[0], buf[1], buf[2], (cl_int){n});
    ocl_cover(items, items, side, side);

    OCL_MEASURE(.flops = flops, .counts = "two for each multiply-add") {
        OCL_NDRANGE(2);
    }

    check(a, b, ocl_read(buf[2]), n);
}

OCL_CASE(codegen_matrix_multiply, "Multiplies matrices in local tiles, 1 or 4x4 outputs an item.")
{
    for (int large = 0; large < 2; large++)
        OCL_AXIS_NUMBERS(outputs, 1, 4)
            OCL_BENCHMARK(outputs == 1 ? "tiles_{n}" : "tiles_{outputs}x{outputs}_{n}",
                          .params = large ? "n=1536" : "n=512", .ceiling = "peak_compute/fp32",
                          .slow = large);
}
