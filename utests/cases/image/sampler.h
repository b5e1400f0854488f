/* A host sampler, by "Image Addressing and Filtering" in OpenCL C. */
#ifndef CLAFOUTIS_CASES_SAMPLER_H
#define CLAFOUTIS_CASES_SAMPLER_H

#include "probes.h"

struct sampling {
    cl_addressing_mode addressing;
    cl_filter_mode filter;
    bool normalized;
};

cl_sampler create_sampler(struct sampling sampling);

/* False where CLK_ADDRESS_NONE could reach outside the image. */
bool is_defined_sample(const struct tracked_image *image, struct sampling sampling,
                       struct point point);
/* Compares packed colours that were read at the points with the model. */
void assert_samples(const struct tracked_image *image, struct sampling sampling,
                    struct points points, const cl_uint4 *colors);
/* Reads them through a sampler object first. */
void sample_and_assert(const struct tracked_image *image, struct sampling sampling,
                       struct points points);

#endif
