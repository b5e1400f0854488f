/* A mapping holds the span's latest bytes, and what is stored in it reaches the buffer. */
#include "utests/lib/memory_checks.h"

static void buffer_map(void)
{
    const struct ocl_map_mode *mode = ocl_axis_row("mode");

    OCL_CHECK_EACH_SPAN(buffer, span, ocl_axis_row("kind"), 1) {
        const size_t last = span->origin[0] + span->region[0] - 1;
        uint8_t changed = ++buffer->expected.start[last];
        struct ocl_command fill = ocl_fill_command(buffer, last, 1, &changed, 1);

        /* A command still in the queue changes the span, so a stale host copy shows. */
        OCL_CALL(ocl_enqueue, &fill, queue, 0, NULL, NULL);
        void *mapping = ocl_use_mapping(buffer, span, mode->flags);
        OCL_UNMAP(ocl_way(span->region[0]), buffer, mapping);
        ocl_assert_memory(buffer);
    }
}

OCL_CASE(buffer_map, "Maps spans from 1 byte to several MB with each flag.")
{
    OCL_AXIS(kind, ocl_buffer_kinds)
        OCL_AXIS(mode, ocl_map_modes)
            OCL_UTEST("{kind}_{mode}");
    OCL_AXIS_OF(kind, ocl_svm_kinds, OCL_FINE_SVM + 1)
        OCL_AXIS(mode, ocl_map_modes)
            OCL_UTEST("{kind}_{mode}", .covers = kind->covers);
}

OCL_CLAUSE("Mapping Buffer Objects")
