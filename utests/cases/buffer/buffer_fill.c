/* clEnqueueFillBuffer repeats its own copy of the pattern over the span, and nowhere else. */
#include "utests/lib/memory_checks.h"
#include "utests/lib/pointers.h"

static void buffer_fill(void)
{
    const size_t width = ocl_axis_value("width");
    const struct ocl_memory_kind *kind = ocl_axis_row("kind");

    if (kind->fill && width > ocl_largest_type())
        ocl_skip("a pattern for SVM or USM is no larger than the device's largest type");
    OCL_CHECK_EACH_SPAN(buffer, span, kind, width) {
        uint8_t *pattern = ocl_random_bytes(width);

        /* Drivers take short cuts for patterns that repeat a byte; every other one nearly does. */
        if (span->origin[0] / width % 2)
            memset(pattern, 0, width - 1);
        ocl_fill(buffer, span, pattern, width);
    }
}

OCL_CASE(buffer_fill, "Fills spans with patterns of 1 to 128 bytes.")
{
    OCL_AXIS_NUMBERS(width, 1, 2, 4, 8, 16, 32, 64, 128) {
        /* These widths stand for all where only the allocation or the route differs. */
        const bool is_sample = width == 1 || width == 4 || width == 128;

        OCL_AXIS(kind, ocl_buffer_kinds) {
            OCL_UTEST("{kind}_{width}");
            if (kind == ocl_buffer_kinds ||
                (is_sample && kind == &ocl_buffer_kinds[OCL_SUB_BUFFER]))
                OCL_RECORDED_UTEST("{kind}_{width}");
        }
        OCL_AXIS(kind, ocl_svm_kinds) {
            OCL_UTEST("{kind}_{width}", .covers = kind->covers,
                      .slow = !is_sample && kind->unmapped_access);
            if (is_sample && kind == ocl_svm_kinds) {
                OCL_RECORDED_UTEST("{kind}_{width}");
                OCL_VENDOR_UTEST("{kind}_{width}", OCL_RECORDED_SVM_ROUTE);
            }
        }
    }
}

OCL_CLAUSE("Filling Buffer Objects")
