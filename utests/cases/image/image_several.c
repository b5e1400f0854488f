/* One kernel with several images and samplers: each read must use the pair that it names. */
#include "utests/lib/sampler.h"

enum { IMAGES = 3, SAMPLERS = 2, POINTS = 50 };

static const struct ocl_sampling samplings[SAMPLERS] = {
    {CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, false},
    {CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, true},
};

static const struct ocl_memory *new_image(int type, cl_channel_order order,
                                          cl_channel_type channel_type, const size_t size[3])
{
    return ocl_track_image(&ocl_image_kinds[type], CL_MEM_READ_ONLY,
                           ocl_pixel_format(order, channel_type), size);
}

static void image_several(void)
{
    const struct ocl_points points = {POINTS, ocl_alloc(POINTS * sizeof *points.list), false};
    const struct ocl_memory *images[IMAGES] = {
        new_image(OCL_IMAGE_2D, CL_RGBA, CL_FLOAT, (size_t[3]){7, 5}),
        new_image(OCL_IMAGE_3D, CL_RGBA, CL_UNORM_INT16, (size_t[3]){3, 4, 5}),
        new_image(OCL_IMAGE_2D, ocl_is_embedded() ? CL_RGBA : CL_BGRA, CL_UNORM_INT8,
                  (size_t[3]){4, 9}),
    };

    for (size_t i = 0; i < 3 * POINTS; i++)
        points.list[i / 3].at[i % 3] = ocl_random_below(8 * 64) / 64.0 - 1;
    OCL_CREATE_KERNEL("image_several");
    for (int i = 0; i < SAMPLERS; i++) {
        cl_sampler sampler;

        OCL_SAMPLER_FOR(sampler, samplings[i]);
        OCL_ARG(OCL_PROBE_ARGUMENTS + 1 + 2 * i, sampler);
        OCL_ARG(OCL_PROBE_ARGUMENTS + 2 + 2 * i, images[i + 1]->object);
    }
    for (cl_int pair = 0; pair < IMAGES * SAMPLERS; pair++) {
        OCL_ARG(OCL_PROBE_ARGUMENTS, pair);
        ocl_trying("%s", images[pair / SAMPLERS]->text);
        ocl_check_colors(ocl_format("image_%d_sampler_%d", pair / SAMPLERS, pair % SAMPLERS),
                         images[pair / SAMPLERS], samplings[pair % SAMPLERS], points,
                         ocl_read_at(images[0], points));
    }
}

OCL_SIMPLE_CASE(image_several, "A kernel keeps three images and two samplers apart.")

OCL_CLAUSE("OpenCL C, Built-in Image Read Functions")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
