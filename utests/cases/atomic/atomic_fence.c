/* atomic_litmus has the fences of OpenCL C 2.0 on global and local memory. */
#include "utests/lib/groups.h"
#include "utests/lib/language.h"

/* Two arrays of GROUP words fit the least local memory that a device may have. */
enum { GROUP = 96, GROUPS = 16, WIDTH = 8, HEIGHT = 5, PASSES = 3 };

static const char *const messages[] = {"mem_fence_global", "mem_fence_local", "read_write_global",
                                       "read_write_local", "mem_fence_both"};

/* A work-item that has seen its neighbour's flag must see that neighbour's message. */
static void atomic_fence(void)
{
    OCL_CREATE_KERNEL_WITH("atomic_fence", "-DGROUP=%d", GROUP);
    locals[0] = ocl_fit_group(GROUP);
    const size_t items = globals[0] = GROUPS * locals[0], bytes = items * sizeof(cl_uint);
    const cl_uint *sent = ocl_random_bytes(bytes);

    buf[0] = ocl_input_buffer(sent, bytes);
    buf[1] = ocl_input_buffer(ocl_alloc_zeroed(bytes), bytes);
    buf[2] = ocl_input_buffer(ocl_alloc_zeroed(bytes), bytes);
    buf[3] = ocl_output_buffer(bytes);
    buf[4] = ocl_output_buffer(bytes);
    OCL_ARGS(buf[0], buf[1], buf[2], buf[3], buf[4], (cl_uint){ocl_axis_value("message")});
    OCL_NDRANGE(1);

    const cl_uint *senders = ocl_read(buf[3]), *received = ocl_read(buf[4]);
    for (size_t i = 0; i < items; i++)
        OCL_ASSERT(senders[i] / locals[0] == i / locals[0]);
    OCL_ASSERT_EACH_EQUAL(i, items, received[i], sent[senders[i]]);
}

static void image_fence(void)
{
    const char *language = ocl_require_language_2_feature("__opencl_c_read_write_images");
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT32};
    const size_t values = 4 * WIDTH * HEIGHT;
    const cl_uint *before = ocl_random_bytes(values * sizeof *before);

    if (ocl_has_version(3, 0) && !(ocl_device_number(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES) &
                                   CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM))
        ocl_skip("needs fences of the work_item scope");
    ocl_require_format(CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_OBJECT_IMAGE2D, format);
    ocl_kernel_from_file("atomic_fence_image.cl", "atomic_fence_image", language);
    buf[0] = ocl_image_2d(CL_MEM_READ_WRITE, format, WIDTH, HEIGHT, before);
    OCL_ARGS(buf[0], (cl_int){PASSES});
    globals[0] = WIDTH;
    globals[1] = HEIGHT;
    locals[0] = locals[1] = 1;
    OCL_NDRANGE(2);

    cl_uint *expected = ocl_alloc(values * sizeof *expected);
    for (size_t i = 0; i < values; i++) {
        expected[i] = before[i];
        for (int pass = 0; pass < PASSES; pass++)
            expected[i] = 3 * expected[i] + 1;
    }
    const cl_uint *after = ocl_read(buf[0]);
    OCL_ASSERT_EACH_EQUAL(i, values, after[i], expected[i]);
}

OCL_CASE(atomic_fence, "mem_fence and its kin pass a message; an image fence shows a write.")
{
    OCL_AXIS_NAMES(message, messages)
        OCL_UTEST("{message}");
    OCL_UTEST("image", .run = image_fence, .covers = "__opencl_c_read_write_images");
}

OCL_CLAUSE("OpenCL C, Legacy Explicit Memory Fence Functions; OpenCL C, Reading and Writing to the "
           "Same Image in a Kernel")
