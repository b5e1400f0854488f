/* Each axis is tried, those that the image lacks too: there its size is 1. */
#include "utests/lib/command_rules.h"
#include "utests/lib/queueing.h"

static void check_refused(const char *name, const struct ocl_memory *image, int axis, size_t first,
                          size_t count)
{
    struct ocl_command *command = ocl_command_on(ocl_axis_row("use"), image, axis, first, count);
    OCL_CHECK("%s-%s_%c", image->kind->type->name, name, "xyz"[axis])
        OCL_ASSERT_ERROR(ocl_enqueue(command, queue, OCL_NO_EVENTS), CL_INVALID_VALUE,
                         "Image Objects, the command's errors");
}

static void check_each_axis(const struct ocl_memory *image)
{
    for (int axis = 0; axis < 3; axis++) {
        /* With mipmaps, an origin on an axis that the type lacks is a level, with its own error. */
        if (image->size[axis] > 1 || !ocl_has_extension("cl_khr_mipmap_image"))
            check_refused("starts_past", image, axis, image->size[axis], 1);
        check_refused("ends_past", image, axis, image->size[axis] - 1, 2);
    }
}

static void image_bounds(void)
{
    ocl_for_each_small_image(ocl_axis_row("family"), 0, true, check_each_axis);
}

OCL_CASE(image_bounds, "A box that ends one pixel past the image, on any axis, is refused.")
{
    OCL_AXIS(use, ocl_image_uses)
        OCL_AXIS(family, ocl_image_families)
            OCL_UTEST("{use}{family}");
}

OCL_CLAUSE("Image Objects")
