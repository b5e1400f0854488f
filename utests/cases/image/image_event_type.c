/* Clause: Event Objects, CL_EVENT_COMMAND_TYPE. */
#include "utests/lib/command_rules.h"
#include "utests/lib/query.h"
#include "utests/lib/queueing.h"

static void check_event_type(const struct ocl_memory *image)
{
    const struct ocl_use *use = ocl_axis_row("use");
    struct ocl_command *command = ocl_command_on(use, image, 0, 3, 2);
    OCL_CHECK("%s", image->kind->type->name) {
        cl_event *event = ocl_event();
        OCL_CALL(ocl_enqueue, command, queue, 0, NULL, event);
        OCL_WAIT_FOR(*event);
        OCL_CHECK_ANSWER(OCL_OF(EVENT, *event), CL_EVENT_COMMAND_TYPE, cl_command_type, use->type);
    }
}

static void image_event_type(void)
{
    ocl_for_each_small_image(ocl_axis_row("family"), 0, false, check_event_type);
}

OCL_CASE(image_event_type, "Each command's event reports that command's type.")
{
    OCL_AXIS(use, ocl_image_uses)
        OCL_AXIS(family, ocl_image_families)
            OCL_UTEST("{use}{family}");
}

OCL_CLAUSE("Event Objects")
