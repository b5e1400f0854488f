/* The image query built-ins answer for the image that they are given, not for the one beside it. */
#include "utests/lib/image_probe.h"

/* As the kernel stores them; 0 where the type has no such query. */
struct answers {
    cl_int order, type, size[3], dim[4];
};

static void assert_answers(const struct answers *answers, const struct ocl_memory *image)
{
    const struct ocl_image_type *type = image->kind->type;
    const int dim_axes = type->dimensions > 1 ? type->dimensions : 0;

    ocl_trying("%s", image->text);
    OCL_ASSERT_EQUAL(answers->order, image->format->order->id);
    OCL_ASSERT_EQUAL(answers->type, image->format->type->id);
    OCL_ASSERT_EACH_EQUAL(i, 3, answers->size[i], (int)i < type->axes ? (cl_int)image->size[i] : 0);
    OCL_ASSERT_EACH_EQUAL(i, 4, answers->dim[i], (int)i < dim_axes ? (cl_int)image->size[i] : 0);
}

static void image_query(void)
{
    const struct ocl_image_type *type = ocl_axis_row("type");

    OCL_CHECK_EACH_IMAGE(first, .kind = type->plain) {
        const bool depth = first->format->order->id == CL_DEPTH;
        const struct ocl_memory *second = OCL_TRACK(
            type->plain, .flags = ocl_has_image_writes(type->id) ? 0 : CL_MEM_READ_ONLY,
            .format = ocl_pixel_format(depth ? CL_DEPTH : CL_RGBA, CL_FLOAT), .size = {259, 2, 7});

        ocl_kernel_from_file("image_query.cl",
                             ocl_format("query_%s%s", type->name, depth ? "_depth" : ""),
                             ocl_probe_options(first));
        buf[0] = ocl_output_buffer(2 * sizeof(struct answers));
        OCL_ARGS(first->object, second->object, buf[0]);
        globals[0] = locals[0] = 1;
        OCL_CHECK("answers") {
            OCL_NDRANGE(1);
            OCL_MAP_BUFFER(0);
            assert_answers(buf_data[0], first);
            assert_answers((struct answers *)buf_data[0] + 1, second);
            OCL_UNMAP_BUFFER(0);
        }
    }
}

OCL_CASE(image_query, "Kernels learn the size and format of each of two images, in every format.")
{
    OCL_AXIS(type, ocl_image_types)
        OCL_UTEST("{type}");
}

OCL_CLAUSE("OpenCL C, Built-in Image Query Functions")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
