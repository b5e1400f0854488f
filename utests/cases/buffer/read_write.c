/* clEnqueueReadBuffer and clEnqueueWriteBuffer. */
#include "spans.h"

enum { HOST_MARGIN = 16 };

static void read_span(const struct tracked_buffer *buffer, struct span span)
{
    const struct tracked_host host = track_host(span.size + 2 * HOST_MARGIN);
    const size_t at = HOST_MARGIN - span.size % 4; /* the host pointer's alignment varies */

    OCL_CALL(clEnqueueReadBuffer, queue, buffer->object, span.submission.blocking, span.offset,
             span.size, host.actual + at, SUBMISSION_EVENTS(span.submission));
    await_submission(span.submission);
    memcpy(host.expected + at, buffer->expected + span.offset, span.size);
    assert_host(&host);
}

static void write_span(const struct tracked_buffer *buffer, struct span span)
{
    uint8_t *data = (uint8_t *)ocl_random_bytes(span.size + HOST_MARGIN) + span.size % 4;

    memcpy(buffer->expected + span.offset, data, span.size);
    OCL_CALL(clEnqueueWriteBuffer, queue, buffer->object, span.submission.blocking, span.offset,
             span.size, data, SUBMISSION_EVENTS(span.submission));
    await_submission(span.submission);
    memset(data, OCL_POISON, span.size); /* the memory is the caller's again */
}

static void buffer_read(void)
{
    for_each_span(ocl_axis(0), 1, read_span);
}

static void buffer_write(void)
{
    for_each_span(ocl_axis(0), 1, write_span);
}

OCL_CASE(buffer_read, "Reads spans from 1 byte to several MB, blocking or not.")
{
    declare_buffer_kinds();
}

OCL_CASE(buffer_write, "Writes spans from 1 byte to several MB, blocking or not.")
{
    declare_buffer_kinds();
}
