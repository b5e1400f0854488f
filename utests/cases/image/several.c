/* One kernel with several images and samplers: each read must use the pair that it names. */
#include "sampler.h"

enum { IMAGES = 3, SAMPLERS = 2, POINTS = 50 };

static const struct {
    int type;
    cl_channel_order order;
    cl_channel_type channel_type;
    size_t size[3];
    cl_uint argument;
} images[IMAGES] = {
    {IMAGE_2D, CL_RGBA, CL_FLOAT, {7, 5, 1}, 0},
    {IMAGE_3D, CL_RGBA, CL_UNORM_INT16, {3, 4, 5}, PROBE_ARGUMENTS + 2},
    {IMAGE_2D, CL_BGRA, CL_UNORM_INT8, {4, 9, 1}, PROBE_ARGUMENTS + 4},
};

static const struct sampling samplings[SAMPLERS] = {
    {CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, false},
    {CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, true},
};

static void image_several(void)
{
    const struct points points = {POINTS, ocl_alloc(POINTS * sizeof *points.list), false};
    struct tracked_image tracked[IMAGES];

    ocl_require_images();
    OCL_CREATE_KERNEL("image_several");
    for (size_t i = 0; i < POINTS; i++)
        for (int axis = 0; axis < 3; axis++)
            points.list[i].at[axis] = ocl_random_below(8 * 64) / 64.0 - 1;
    for (int i = 0; i < IMAGES; i++) {
        const struct format format = describe_format(images[i].order, images[i].channel_type);

        tracked[i] = track_image(&image_kinds[images[i].type], CL_MEM_READ_ONLY, &format,
                                 images[i].size, NULL);
        OCL_ARG(images[i].argument, tracked[i].object);
    }
    for (int i = 0; i < SAMPLERS; i++) {
        cl_sampler sampler = create_sampler(samplings[i]);

        OCL_ARG(PROBE_ARGUMENTS + 1 + 2 * i, sampler);
    }

    for (cl_int choice = 0; choice < IMAGES * SAMPLERS; choice++) {
        ocl_trying("image %d with sampler %d", choice / SAMPLERS, choice % SAMPLERS);
        OCL_ARG(PROBE_ARGUMENTS, choice);
        assert_samples(&tracked[choice / SAMPLERS], samplings[choice % SAMPLERS], points,
                       read_at_points(&tracked[0], points));
    }
}

OCL_SIMPLE_CASE(image_several, "A kernel keeps three images and two samplers apart.")
