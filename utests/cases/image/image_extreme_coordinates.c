/* The lowest and highest int coordinates read the edge or the border. The specification takes a
 * coordinate through (int)floor(u), so the highest is the last int that a float holds exactly. */
#include "utests/lib/sampler.h"

enum { HIGHEST = INT_MAX - 127 };

static const char *const addressings[] = {"edge", "clamp"};

static void image_extreme_coordinates(void)
{
    const cl_addressing_mode addressing =
        ocl_axis_value("border") ? CL_ADDRESS_CLAMP : CL_ADDRESS_CLAMP_TO_EDGE;
    const struct ocl_sampling sampling = {addressing, CL_FILTER_NEAREST, false};

    OCL_CHECK_EACH_IMAGE(image, .kind = ocl_image_kinds, .kind_count = OCL_SAMPLED_TYPES,
                         .order = CL_RGBA) {
        const int axes = image->kind->type->axes;
        struct ocl_point lowest[3] = {0}, highest[3] = {0};

        for (int axis = 0; axis < axes; axis++) {
            lowest[axis].at[axis] = INT_MIN;
            highest[axis].at[axis] = HIGHEST;
        }
        ocl_check_samples("lowest", image, sampling, (struct ocl_points){axes, lowest, true});
        ocl_check_samples("highest", image, sampling, (struct ocl_points){axes, highest, true});
    }
}

OCL_CASE(image_extreme_coordinates,
         "Coordinates at the ends of int's range are clamped like any other.")
{
    OCL_AXIS_NAMES(border, addressings)
        OCL_UTEST("{border}");
}

OCL_CLAUSE("OpenCL C, Addressing and Filter Modes")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
