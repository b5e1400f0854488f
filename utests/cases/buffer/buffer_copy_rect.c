/* clEnqueueCopyBufferRect copies a box to another buffer, and changes nothing else in either. */
#include "utests/lib/rectangles.h"

static const struct ocl_memory_kind *const plain = &ocl_buffer_kinds[OCL_PLAIN_BUFFER];

static void buffer_copy_rect(void)
{
    ocl_check_rectangles(CL_COMMAND_COPY_BUFFER_RECT, ocl_axis_row("from"), ocl_axis_row("to"),
                         false);
}

static void copy_to_last_byte(void)
{
    ocl_check_rectangles(CL_COMMAND_COPY_BUFFER_RECT, plain, plain, true);
}

OCL_CASE(buffer_copy_rect, "Copies boxes between buffers, with origins and pitches on both sides.")
{
    OCL_AXIS(from, ocl_buffer_kinds)
        OCL_AXIS(to, ocl_buffer_kinds) {
            if (from == to || from == plain || to == plain)
                OCL_UTEST("{from}_to_{to}");
            if (from == to && (to == plain || to == &ocl_buffer_kinds[OCL_SUB_BUFFER]))
                OCL_RECORDED_UTEST("{from}_to_{to}");
        }
    OCL_UTEST("tight", .run = copy_to_last_byte);
    OCL_AXIS_OF(from, ocl_svm_kinds + OCL_COARSE_SVM, 1)
        OCL_AXIS_OF(to, from, 1) {
            OCL_VENDOR_UTEST("{from}_to_{to}", OCL_SVM_RECT_ROUTE);
            OCL_VENDOR_UTEST("{from}_to_{to}", OCL_RECORDED_SVM_ROUTE);
        }
}

OCL_CLAUSE("Reading, Writing and Copying Buffer Objects")
