/* clEnqueueCopyBuffer within one allocation: spans that share a byte give CL_MEM_COPY_OVERLAP and
 * change nothing, and all others are copied. */
#include "utests/lib/overlap.h"

static void buffer_overlap_linear(void)
{
    const struct ocl_tracked_command copy = {CL_COMMAND_COPY_BUFFER, .from.origin = {40},
                                             .region = {17, 1, 1}};

    ocl_check_buffer_overlaps(ocl_axis_value("relation"), ocl_axis_value("refused"), copy,
                              (size_t[3]){75, 1, 1});
}

OCL_CASE(buffer_overlap_linear, "Copies within an allocation fail exactly where they overlap.")
{
    OCL_AXIS_NAMES(relation, ocl_relations)
        OCL_AXIS_NAMES(refused, ocl_overlaps) {
            OCL_UTEST("{relation}_{refused}");
            if (relation == OCL_IN_BUFFER)
                OCL_RECORDED_UTEST("{relation}_{refused}");
        }
}

OCL_CLAUSE("Reading, Writing and Copying Buffer Objects")
