/* Programs of cl_exp_defined_builtin_kernels. Each kernel is optional, and a status for each device
 * says whether it can run one. The extension is a draft whose own error codes have changed, so any
 * error serves as that refusal. */
#include "utests/lib/building.h"
#include "utests/lib/misuse_arguments.h"
#include "utests/lib/query.h"
#include "utests/lib/tensor.h"

#define EXTENSION "cl_exp_defined_builtin_kernels"
#define CALLERS_NAME "callers_own_name"

/* The draft leaves the numbers open. These are as PoCL's header has them. */
enum { GEMM = 38, MATMUL, JPEG_ENCODE, JPEG_DECODE, COLOR_CONVERT = 43 };
enum { MOST_PROPERTIES = 16 };
enum { BT709 = 1, FULL_RANGE = 0, RGB = 0, NV12 = 1 };

static cl_program clCreateProgramWithDefinedBuiltInKernelsEXP(
    cl_context context, cl_uint device_count, const cl_device_id *devices, cl_uint count,
    const cl_uint *ids, const char **names, const void **attributes, cl_int *device_statuses,
    cl_int *status)
{
    __typeof__(&clCreateProgramWithDefinedBuiltInKernelsEXP) create =
        ocl_extension_function(EXTENSION, __func__);
    cl_program made = create(context, device_count, devices, count, ids, names, attributes,
                             device_statuses, status);

    return made ? OCL_OWN(made, clReleaseProgram) : NULL;
}

static void require_extension(void)
{
    ocl_require_extension(EXTENSION);
    ocl_require_tensors();
}

static void require_listed(const char *name)
{
    require_extension();
    if (!strstr(ocl_device_text(CL_DEVICE_BUILT_IN_KERNELS), name))
        ocl_skip("needs the built-in kernel %s", name);
}

/* Makes `program`, or leaves it NULL if the device answers that it cannot run the kernel. */
static void ask_for(cl_uint id, const void *attributes)
{
    const char *name = CALLERS_NAME;
    cl_int status = 1, of_device = 1;

    require_extension();
    program = clCreateProgramWithDefinedBuiltInKernelsEXP(ctx, 1, &device, 1, &id, &name,
                                                          &attributes, &of_device, &status);
    OCL_CHECK("device_status")
        OCL_ASSERT(program ? of_device == CL_SUCCESS : of_device < 0);
    OCL_CHECK("status")
        OCL_ASSERT(program ? status == CL_SUCCESS : status < 0);
}

static void make_kernel(void)
{
    OCL_ASSERTM(program, "the device lists the kernel, and refuses it");
    ocl_require_compiler();
    ocl_built(program, "");
    ocl_assert_text_answer(OCL_OF(KERNEL, ocl_kernel(CALLERS_NAME)), CL_KERNEL_FUNCTION_NAME,
                           CALLERS_NAME);
}

/* For attributes that any device with the kernel takes. */
static void make_listed(const char *listed_name, cl_uint id, const void *attributes)
{
    require_listed(listed_name);
    ask_for(id, attributes);
    OCL_CHECK("kernel")
        make_kernel();
}

/* A device that has a product may still refuse its types or layouts. */
static void ask_for_product(cl_uint id, const void *attributes)
{
    ask_for(id, attributes);
    if (program)
        OCL_CHECK("kernel")
            make_kernel();
}

/* No two sides are equal, so a driver that confuses them refuses a valid product. */
enum { BATCH = 2, M = 3, K = 5, N = 7 };
#define FLOATS(...) OCL_ROW_MAJOR(OCL_TENSOR_FLOAT, __VA_ARGS__)

static void matmul(struct ocl_tensor a, struct ocl_tensor b, struct ocl_tensor c,
                   cl_bool transpose_a, cl_bool transpose_b)
{
    const struct {
        struct ocl_tensor a, b, c;
        cl_bool transpose_a, transpose_b;
        cl_properties properties[MOST_PROPERTIES];
    } attributes = {a, b, c, transpose_a, transpose_b, {0}};

    ask_for_product(MATMUL, &attributes);
}

static void gemm(void)
{
    const struct {
        struct ocl_tensor a, b, c_in, c_out;
        cl_bool transpose_a, transpose_b;
        union {
            cl_float value;
            cl_ulong widest;
        } alpha, beta;
        cl_properties properties[MOST_PROPERTIES];
    } attributes = {FLOATS(BATCH, M, K), FLOATS(BATCH, K, N), FLOATS(BATCH, M, N),
                    FLOATS(BATCH, M, N), .alpha.value = 1,    .beta.value = 1};

    ask_for_product(GEMM, &attributes);
}

enum { WIDTH = 6, HEIGHT = 4, PIXELS = WIDTH * HEIGHT };
static const struct {
    cl_uint width, height;
    cl_int color_space, range, format;
} nv12_to_rgb[2] = {{WIDTH, HEIGHT, BT709, FULL_RANGE, NV12},
                    {WIDTH, HEIGHT, BT709, FULL_RANGE, RGB}};

/* NV12 has each pixel's brightness, and then the colours, where 128 means none. A grey pixel gets
 * its brightness in all three channels, give or take the rounding. */
static void color_convert(void)
{
    const size_t bytes = PIXELS + PIXELS / 2, rgb_bytes = (size_t)3 * PIXELS;
    cl_uchar *grey = ocl_random_bytes(bytes);

    memset(grey + PIXELS, 128, bytes - PIXELS);
    make_listed("img_color_convert_exp", COLOR_CONVERT, nv12_to_rgb);
    OCL_CHECK("pixels") {
        if (!kernel)
            make_kernel();
        buf[0] = ocl_input_buffer(grey, bytes);
        buf[1] = ocl_output_buffer(rgb_bytes);
        OCL_ARGS(buf[0], buf[1]);
        globals[0] = 1;
        OCL_NDRANGE(1);

        const cl_uchar *rgb = ocl_read(buf[1]);
        OCL_ASSERT_EACH_NEAR(i, rgb_bytes, rgb[i], grey[i / 3], 1);
    }
}

static void misuses(void)
{
    require_listed("img_color_convert_exp");
    OCL_EACH_MISUSE()
    {
        const char *names[] = {"first", OCL_WRONG("same_name", CL_INVALID_VALUE,
                                                  OCL_NEEDED_VALUE("name", "second"), "first")};

        OCL_TRY_CREATOR(clCreateProgramWithDefinedBuiltInKernelsEXP, OCL_THE_CONTEXT,
                        OCL_WRONG("no_devices", CL_INVALID_VALUE, 1, 0),
                        OCL_NEEDED_VALUE("devices", &device), 2,
                        (const cl_uint[]){COLOR_CONVERT, COLOR_CONVERT}, names,
                        (const void *[]){nv12_to_rgb, nv12_to_rgb}, NULL);
    }
}

static void runtime_defined_kernel(void)
{
    const cl_int width_height_quality[] = {16, 8, 90};

    ocl_errors_of_clause("Creating Program Objects");
    OCL_VARIANT("clCreateProgramWithDefinedBuiltInKernelsEXP", misuses());
    OCL_VARIANT("color_convert", color_convert());
    OCL_VARIANT("jpeg_encode", make_listed("jpeg_encode_exp", JPEG_ENCODE, width_height_quality));
    OCL_VARIANT("jpeg_decode", make_listed("jpeg_decode_exp", JPEG_DECODE, NULL));
    OCL_VARIANT("matmul", matmul(FLOATS(M, K), FLOATS(K, N), FLOATS(M, N), false, false));
    OCL_VARIANT("matmul_transposed", matmul(FLOATS(K, M), FLOATS(N, K), FLOATS(M, N), true, true));
    OCL_VARIANT("gemm_batched", gemm());
}

OCL_LIST_CASE(runtime_defined_kernel,
              "Asks for defined built-in kernels, and makes those that the device has.")

OCL_CLAUSE("Creating Program Objects")
OCL_COVERS(EXTENSION)
