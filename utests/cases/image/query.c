/* The image query built-ins. */
#include "probes.h"

/* As kernels/image_query.cl stores them; 0 where the type has no such query. */
struct answers {
    cl_int order, type, size[3], dim[4];
};

static void assert_answers(const struct answers *answers, const struct tracked_image *image)
{
    const struct image_type *type = image->kind->type;
    const int dim_axes = type->dimensions > 1 ? type->dimensions : 0;

    ocl_trying("%s", image_text(image));
    OCL_ASSERT_EQUAL(answers->order, image->format.id.image_channel_order);
    OCL_ASSERT_EQUAL(answers->type, image->format.id.image_channel_data_type);
    OCL_ASSERT_EACH_EQUAL(i, 3, answers->size[i],
                          (int)i < image_axes(type) ? (cl_int)image->size[i] : 0);
    OCL_ASSERT_EACH_EQUAL(i, 4, answers->dim[i], (int)i < dim_axes ? (cl_int)image->size[i] : 0);
}

static void query_beside_another(const struct tracked_image *first)
{
    static const size_t other_size[3] = {259, 2, 7};
    const struct image_kind *kind = first->kind;
    const bool depth = first->format.order->id == CL_DEPTH;
    const struct format format = describe_format(depth ? CL_DEPTH : CL_RGBA, CL_FLOAT);
    const struct tracked_image second = track_image(kind, 0, &format, other_size, NULL);
    cl_mem out = ocl_output_buffer(2 * sizeof(struct answers));

    ocl_kernel_from_file("image_query.cl",
                         ocl_format("query_%s%s", kind->type->name, depth ? "_depth" : ""),
                         options_for(&format));
    OCL_ARG(0, first->object);
    OCL_ARG(1, second.object);
    OCL_ARG(2, out);
    globals[0] = locals[0] = 1;
    OCL_NDRANGE(1);

    const struct answers *answers = ocl_read(out);
    assert_answers(&answers[0], first);
    assert_answers(&answers[1], &second);
}

static void image_query(void)
{
    require_formats(for_each_format(ocl_data(), CL_MEM_READ_ONLY, (struct format_filter){0},
                                    query_beside_another));
}

OCL_CASE(image_query, "Kernels learn the size and format of each of two images, in every format.")
{
    declare_image_kinds(IMAGE_TYPES);
}
