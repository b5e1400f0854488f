/* Flags that limit the host forbid its reads, writes and maps, but no fill or copy. */
#include "utests/lib/command_rules.h"
#include "utests/lib/queueing.h"

static void check_access(const struct ocl_memory *image)
{
    const struct ocl_use *use = ocl_axis_row("use");
    struct ocl_command *command = ocl_command_on(use, image, 0, 3, 2);
    const char *limit = image->flags == CL_MEM_HOST_READ_ONLY    ? "read_only"
                        : image->flags == CL_MEM_HOST_WRITE_ONLY ? "write_only"
                                                                 : "no_access";
    OCL_CHECK("%s-host_%s", image->kind->type->name, limit) {
        OCL_ASSERT_ERROR(ocl_enqueue(command, queue, OCL_NO_EVENTS),
                         use->barred_by & image->flags ? CL_INVALID_OPERATION : CL_SUCCESS,
                         "Image Objects, the command's errors");
        OCL_FINISH();
    }
}

static void image_host_access(void)
{
    ocl_for_each_small_image(ocl_axis_row("family"), CL_MEM_HOST_READ_ONLY, false, check_access);
    ocl_for_each_small_image(ocl_axis_row("family"), CL_MEM_HOST_WRITE_ONLY, false, check_access);
    ocl_for_each_small_image(ocl_axis_row("family"), CL_MEM_HOST_NO_ACCESS, false, check_access);
}

OCL_CASE(image_host_access, "Host access flags forbid the commands they name, and no others.")
{
    OCL_AXIS(use, ocl_image_uses)
        OCL_AXIS(family, ocl_image_families)
            OCL_UTEST("{use}{family}");
}

OCL_CLAUSE("Image Objects")
