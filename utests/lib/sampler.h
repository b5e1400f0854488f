/* A host sampler, by "Image Addressing and Filtering" in OpenCL C. */
#ifndef CLAFOUTIS_LIB_SAMPLER_H
#define CLAFOUTIS_LIB_SAMPLER_H

#include "utests/lib/image_probe.h"

struct ocl_sampling {
    cl_addressing_mode addressing;
    cl_filter_mode filter;
    bool normalized;
};

/* Whether a linear filter has a defined result in this format. */
bool ocl_can_filter(const struct ocl_pixel_format *format);
/* False where CLK_ADDRESS_NONE could reach outside the image. */
bool ocl_is_defined_sample(const struct ocl_memory *image, struct ocl_sampling sampling,
                           struct ocl_point point);
/* Each pixel's centre, moved by `shift` pixels in each dimension. */
struct ocl_points ocl_pixel_centers(const struct ocl_memory *image, double shift);

/* Records, as a named check, whether the packed colours are what the model gives at the points. An
 * alpha that the format does not store has the check "name.alpha" to itself. */
void ocl_check_colors(const char *name, const struct ocl_memory *image,
                      struct ocl_sampling sampling, struct ocl_points points,
                      const cl_uint4 *colors);
/* The same for the colours that a kernel reads through a sampler object. */
void ocl_check_samples(const char *name, const struct ocl_memory *image,
                       struct ocl_sampling sampling, struct ocl_points points);
/* The same without a sampler, at int coordinates inside the image. */
void ocl_check_loads(const char *name, const struct ocl_memory *image, struct ocl_points points);
#define ocl_check_loads(...) OCL_AT(ocl_check_loads(__VA_ARGS__))
#define ocl_check_colors(...) OCL_AT(ocl_check_colors(__VA_ARGS__))
#define ocl_check_samples(...) OCL_AT(ocl_check_samples(__VA_ARGS__))

#define OCL_SAMPLER_FOR(sampler, sampling)                                                         \
    OCL_CALL2(clCreateSampler, sampler, ctx, (sampling).normalized, (sampling).addressing,         \
              (sampling).filter)

#endif
