/* clEnqueueWriteBufferRect stores the box's bytes, and changes nothing around them. */
#include "utests/lib/rectangles.h"

static void buffer_write_rect(void)
{
    ocl_check_rectangles(CL_COMMAND_WRITE_BUFFER_RECT, &ocl_host_kind, ocl_axis_row("kind"), false);
}

static void write_to_last_byte(void)
{
    ocl_check_rectangles(CL_COMMAND_WRITE_BUFFER_RECT, &ocl_host_kind,
                         &ocl_buffer_kinds[OCL_PLAIN_BUFFER], true);
}

OCL_CASE(buffer_write_rect, "Writes boxes, with origins and pitches on both sides.")
{
    OCL_AXIS(kind, ocl_buffer_kinds)
        OCL_UTEST("{kind}");
    OCL_UTEST("tight", .run = write_to_last_byte);
}
