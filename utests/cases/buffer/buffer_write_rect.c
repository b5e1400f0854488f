/* clEnqueueWriteBufferRect stores the box's bytes, and changes nothing around them. */
#include "utests/lib/rectangles.h"

static void buffer_write_rect(void)
{
    ocl_check_rectangles(CL_COMMAND_WRITE_BUFFER_RECT, &ocl_host_kind, ocl_axis_row("kind"),
                         ocl_axis_value("tight"));
}

OCL_CASE(buffer_write_rect, "Writes boxes, with origins and pitches on both sides.")
{
    OCL_AXIS_NUMBERS(tight, 0, 1)
        OCL_AXIS_OF(kind, ocl_buffer_kinds, tight ? 1 : OCL_BUFFER_KINDS)
            OCL_UTEST(tight ? "tight" : "{kind}");
    OCL_AXIS_NUMBERS(tight, 0)
        OCL_AXIS_OF(kind, ocl_buffer_kinds + OCL_SUB_BUFFER, 1)
            OCL_VENDOR_UTEST("{kind}", OCL_RECORDED_HOST_ROUTE);
}

OCL_CLAUSE("Reading, Writing and Copying Buffer Objects")
