/* clEnqueueCopyBuffer between different buffers. overlap.c copies within one. */
#include "spans.h"

static void copy_span(const struct tracked_buffer *to, struct span span)
{
    const size_t from_offset = span.size % 3 * 5; /* aligned like the destination, or not */
    const struct tracked_buffer from = track_buffer(ocl_axis(0), from_offset + span.size);

    OCL_CALL(clEnqueueCopyBuffer, queue, from.object, to->object, from_offset, span.offset,
             span.size, SUBMISSION_EVENTS(span.submission));
    await_submission(span.submission);
    memcpy(to->expected + span.offset, from.expected + from_offset, span.size);
    assert_buffer(&from);
}

static void buffer_copy(void)
{
    for_each_span(ocl_axis(1), 1, copy_span);
}

OCL_CASE(buffer_copy, "Copies spans from 1 byte to several MB between buffers.")
{
    declare_buffer_pairs();
}
