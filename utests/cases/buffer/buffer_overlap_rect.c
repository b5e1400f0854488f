/* clEnqueueCopyBufferRect within one allocation: boxes that share a byte give CL_MEM_COPY_OVERLAP
 * and change nothing, and all others are copied, interleaved ones included. */
#include "utests/lib/overlap.h"

static void buffer_overlap_rect(void)
{
    const size_t room[3] = {11, 8, 8};
    const struct ocl_tracked_command copy = {CL_COMMAND_COPY_BUFFER_RECT,
                                             .from = {NULL, {4, 3, 3}, room[0], room[0] * room[1]},
                                             .region = {3, 2, 2}};

    ocl_check_buffer_overlaps(ocl_axis_value("relation"), ocl_axis_value("refused"), copy, room);
}

OCL_CASE(buffer_overlap_rect, "Box copies within an allocation fail exactly where they overlap.")
{
    OCL_AXIS_NAMES(relation, ocl_relations)
        OCL_AXIS_NAMES(refused, ocl_overlaps) {
            OCL_UTEST("{relation}_{refused}");
            if (relation == OCL_IN_BUFFER)
                OCL_RECORDED_UTEST("{relation}_{refused}");
        }
}

OCL_CLAUSE("Reading, Writing and Copying Buffer Objects")
