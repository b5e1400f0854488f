/* clEnqueueReadImage gives the box's pixels, and changes nothing between or around their rows. */
#include "utests/lib/memory_checks.h"

static void image_read(void)
{
    OCL_CHECK_EACH_BOX(image, box, .kind = ocl_axis_row("kind"))
        OCL_SEND_TRACKED(box->way, CL_COMMAND_READ_IMAGE, .from = OCL_BOX_IN(image, box),
                         .to = ocl_host_place(image, box), .region = OCL_XYZ(box->region));
}

OCL_CASE(image_read, "Reads boxes in every format into host memory, with and without pitches.")
{
    OCL_AXIS(kind, ocl_image_kinds)
        OCL_UTEST("{kind}", .covers = kind->covers);
    OCL_AXIS_OF(kind, ocl_image_kinds, OCL_IMAGE_TYPES)
        OCL_VENDOR_UTEST("{kind}", OCL_RECORDED_HOST_ROUTE);
}

OCL_CLAUSE("Reading, Writing and Copying Image Objects")
