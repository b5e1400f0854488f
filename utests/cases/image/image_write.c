/* clEnqueueWriteImage stores the box's pixels, and changes nothing around them. */
#include "utests/lib/memory_checks.h"

static void image_write(void)
{
    OCL_CHECK_EACH_BOX(image, box, .kind = ocl_axis_row("kind"))
        OCL_SEND_TRACKED(box->way, CL_COMMAND_WRITE_IMAGE, .from = ocl_host_place(image, box),
                         .to = OCL_BOX_IN(image, box), .region = OCL_XYZ(box->region));
}

OCL_CASE(image_write, "Writes boxes in every format from host memory, with and without pitches.")
{
    OCL_AXIS(kind, ocl_image_kinds)
        OCL_UTEST("{kind}", .covers = kind->covers);
    OCL_AXIS_OF(kind, ocl_image_kinds, OCL_IMAGE_TYPES)
        OCL_VENDOR_UTEST("{kind}", OCL_RECORDED_HOST_ROUTE);
}

OCL_CLAUSE("Reading, Writing and Copying Image Objects")
