/* clEnqueueWriteBuffer stores the span's bytes, and changes nothing around them. */
#include "utests/lib/memory_checks.h"

static void buffer_write(void)
{
    OCL_CHECK_EACH_SPAN(buffer, span, ocl_axis_row("kind"), 1) {
        const size_t size = span->region[0], misalignment = size % 4;

        OCL_SEND_TRACKED(span->way, CL_COMMAND_WRITE_BUFFER,
                         .from = {ocl_track_host(misalignment + size), .origin = {misalignment}},
                         .to = OCL_BOX_IN(buffer, span), .region = {size, 1, 1});
    }
}

OCL_CASE(buffer_write, "Writes spans from 1 byte to several MB, blocking or not.")
{
    OCL_AXIS(kind, ocl_buffer_kinds)
        OCL_UTEST("{kind}");
    OCL_AXIS(kind, ocl_svm_kinds)
        OCL_UTEST("{kind}", .covers = kind->covers);
    OCL_AXIS_OF(kind, ocl_buffer_kinds + OCL_SUB_BUFFER, 1)
        OCL_VENDOR_UTEST("{kind}", OCL_RECORDED_HOST_ROUTE);
}

OCL_CLAUSE("Reading, Writing and Copying Buffer Objects")
