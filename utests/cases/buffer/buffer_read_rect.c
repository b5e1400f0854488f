/* clEnqueueReadBufferRect gives the box's bytes, and changes nothing around them on either side. */
#include "utests/lib/rectangles.h"

static void buffer_read_rect(void)
{
    ocl_check_rectangles(CL_COMMAND_READ_BUFFER_RECT, ocl_axis_row("kind"), &ocl_host_kind, false);
}

static void read_to_last_byte(void)
{
    ocl_check_rectangles(CL_COMMAND_READ_BUFFER_RECT, &ocl_buffer_kinds[OCL_PLAIN_BUFFER],
                         &ocl_host_kind, true);
}

OCL_CASE(buffer_read_rect, "Reads boxes, with origins and pitches on both sides.")
{
    OCL_AXIS(kind, ocl_buffer_kinds)
        OCL_UTEST("{kind}");
    OCL_UTEST("tight", .run = read_to_last_byte);
}
