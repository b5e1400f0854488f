/* clEnqueueCopyBuffer copies a span to another buffer, and changes nothing else in either. */
#include "utests/lib/memory_checks.h"

static void buffer_copy(void)
{
    ocl_require_kind(ocl_axis_row("from"));
    OCL_CHECK_EACH_SPAN(target, span, ocl_axis_row("to"), 1) {
        const size_t size = span->region[0], offset = size % 3 * 5; /* aligned alike, or not */
        const struct ocl_memory *source = ocl_track_buffer(ocl_axis_row("from"), offset + size);

        OCL_SEND_TRACKED(span->way, CL_COMMAND_COPY_BUFFER, .from = {source, .origin = {offset}},
                         .to = OCL_BOX_IN(target, span), .region = {size, 1, 1});
    }
}

OCL_CASE(buffer_copy, "Copies spans from 1 byte to several MB between buffers.")
{
    const struct ocl_memory_kind *plain = &ocl_buffer_kinds[OCL_PLAIN_BUFFER];
    const struct ocl_memory_kind *coarse = &ocl_svm_kinds[OCL_COARSE_SVM];

    OCL_AXIS(from, ocl_buffer_kinds)
        OCL_AXIS(to, ocl_buffer_kinds) {
            if (from == to || from == plain || to == plain)
                OCL_UTEST("{from}_to_{to}");
            if (from == to)
                OCL_RECORDED_UTEST("{from}_to_{to}");
        }
    /* SVM and USM have a call each, and no call copies from one to the other. */
    OCL_AXIS(from, ocl_svm_kinds)
        OCL_AXIS(to, ocl_svm_kinds) {
            if (from->copy == to->copy &&
                (from == to || from == coarse || to == coarse || to->usm_type))
                OCL_UTEST("{from}_to_{to}", .covers = to->covers);
            if (from == to && !to->usm_type)
                OCL_RECORDED_UTEST("{from}_to_{to}");
        }
    OCL_AXIS_OF(from, coarse, 1)
        OCL_AXIS_OF(to, coarse, 1)
            OCL_VENDOR_UTEST("{from}_to_{to}", OCL_RECORDED_SVM_ROUTE);
}

OCL_CLAUSE("Reading, Writing and Copying Buffer Objects")
