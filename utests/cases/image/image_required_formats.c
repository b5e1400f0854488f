/* The formats that every version asks of a device with images: CL_RGBA in each plain channel type
 * but the signed normalized ones, and in the full profile CL_BGRA with CL_UNORM_INT8. */
#include "utests/lib/image_probe.h"

static const struct access {
    const char *name;
    cl_mem_flags flags;
} accesses[] = {{"read", CL_MEM_READ_ONLY}, {"write", CL_MEM_WRITE_ONLY}};

static void check_reported(const struct ocl_image_type *type, const struct ocl_pixel_format *format)
{
    const struct access *access = ocl_axis_row("access");

    OCL_CHECK("%s.%s", type->name, format->name)
        OCL_ASSERT(ocl_has_format(access->flags, type->id, format->id));
}

static void image_required_formats(void)
{
    const struct access *access = ocl_axis_row("access");

    ocl_require_images();
    for (const struct ocl_image_type *type = ocl_image_types;
         type < ocl_image_types + OCL_IMAGE_TYPES; type++) {
        if ((type->dimensions == 3 && !ocl_has_3d_images()) ||
            (access->flags == CL_MEM_WRITE_ONLY && !ocl_has_image_writes(type)))
            continue;
        if (!ocl_is_embedded())
            check_reported(type, ocl_pixel_format(CL_BGRA, CL_UNORM_INT8));
        for (size_t i = 0; i < OCL_COUNT(ocl_channel_types); i++)
            if (ocl_channel_types[i].encoding != OCL_AS_SNORM &&
                !ocl_channel_types[i].packed[OCL_RED])
                check_reported(type, ocl_pixel_format(CL_RGBA, ocl_channel_types[i].id));
    }
}

OCL_CASE(image_required_formats, "The minimum list of formats is reported for every image type.")
{
    OCL_AXIS(access, accesses)
        OCL_UTEST("{access}");
}
