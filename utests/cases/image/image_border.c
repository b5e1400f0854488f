/* Under CLK_ADDRESS_CLAMP the outside is black: transparent if the order has an alpha or a place
 * for one, and else opaque. */
#include "utests/lib/sampler.h"

static const struct read {
    const char *name;
    unsigned encodings;
    cl_filter_mode filter;
} reads[] = {
    {"real", OCL_AS_REAL, CL_FILTER_NEAREST},
    {"linear", OCL_AS_REAL, CL_FILTER_LINEAR},
    {"integer", OCL_AS_INTEGER, CL_FILTER_NEAREST},
};

static struct ocl_points just_outside(const struct ocl_memory *image, bool integers)
{
    const size_t count = 2 * image->kind->type->dimensions;
    struct ocl_point *list = ocl_alloc_zeroed(count * sizeof *list);

    for (size_t axis = 0; 2 * axis < count; axis++) {
        list[2 * axis].at[axis] = -1;
        list[2 * axis + 1].at[axis] = image->size[axis];
    }
    return (struct ocl_points){count, list, integers};
}

static void image_border(void)
{
    const struct ocl_channel_order *order = ocl_axis_row("order");
    const struct read *read = ocl_axis_row("read");
    const struct ocl_sampling sampling = {CL_ADDRESS_CLAMP, read->filter, false};
    const bool linear = read->filter == CL_FILTER_LINEAR;

    OCL_CHECK_EACH_IMAGE(image, .kind = ocl_image_kinds, .kind_count = OCL_SAMPLED_TYPES,
                         .order = order->id, .encodings = read->encodings,
                         .accepts = linear ? ocl_can_filter : NULL) {
        if (linear) {
            ocl_check_samples("low_side", image, sampling, ocl_pixel_centers(image, -0.75));
            ocl_check_samples("high_side", image, sampling, ocl_pixel_centers(image, 0.75));
        } else {
            ocl_check_samples("integers", image, sampling, just_outside(image, true));
            ocl_check_samples("floats", image, sampling, just_outside(image, false));
        }
    }
}

OCL_CASE(image_border, "The colour outside each channel order under CLK_ADDRESS_CLAMP.")
{
    /* The specification gives CL_sRGB no border colour. */
    OCL_AXIS(order, ocl_channel_orders)
        OCL_AXIS(read, reads)
            if (order->id != CL_sRGB && order->encodings & read->encodings)
                OCL_UTEST("{order}_{read}");
}

OCL_CLAUSE("OpenCL C, Samplers")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
