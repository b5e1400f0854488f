/* The formats that every version asks of a device with images: CL_RGBA in each plain channel type
 * but the signed normalized ones, and in the full profile CL_BGRA with CL_UNORM_INT8. */
#include "utests/lib/memory.h"

static const char *const accesses[] = {"read", "write"};

static void check_reported(const struct ocl_image_type *type, cl_channel_order order,
                           cl_channel_type channel_type)
{
    const struct ocl_pixel_format *format = ocl_pixel_format(order, channel_type);
    const cl_mem_flags access = ocl_axis_value("write") ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;

    OCL_CHECK("%s.%s", type->name, format->name)
        OCL_ASSERT(ocl_has_format(access, type->id, format->id));
}

static void image_required_formats(void)
{
    const bool write = ocl_axis_value("write");

    ocl_require_images();
    for (int i = 0; i < OCL_IMAGE_TYPES; i++) {
        const struct ocl_image_type *type = &ocl_image_types[i];

        if ((i == OCL_IMAGE_3D && !ocl_has_3d_images()) ||
            (write && !ocl_has_image_writes(type->id)))
            continue;
        if (!ocl_is_embedded())
            check_reported(type, CL_BGRA, CL_UNORM_INT8);
        for (size_t j = 0; j < OCL_COUNT(ocl_channel_types); j++)
            if (ocl_channel_types[j].encoding != OCL_AS_SNORM && !ocl_channel_types[j].packed[0])
                check_reported(type, CL_RGBA, ocl_channel_types[j].id);
    }
}

static void depth_formats(void)
{
    ocl_require_extension("cl_khr_depth_images");
    for (int i = OCL_IMAGE_2D; i <= OCL_IMAGE_2D_ARRAY; i++) {
        check_reported(&ocl_image_types[i], CL_DEPTH, CL_UNORM_INT16);
        check_reported(&ocl_image_types[i], CL_DEPTH, CL_FLOAT);
    }
}

OCL_CASE(image_required_formats, "The minimum list of formats is reported for every image type.")
{
    OCL_AXIS_NAMES(write, accesses) {
        OCL_UTEST("{write}");
        OCL_UTEST("{write}_depth", .run = depth_formats, .covers = "cl_khr_depth_images");
    }
}

OCL_CLAUSE("Minimum List of Supported Image Formats")
