/* clEnqueueFillBuffer with every pattern width. */
#include "spans.h"

enum { WIDEST_PATTERN = 128 };

/* Drivers take short cuts for patterns that repeat a byte; these nearly do, every other time. */
static void choose_pattern(uint8_t *pattern, size_t width, size_t offset)
{
    ocl_fill_random(pattern, width);
    if (offset / width % 2)
        memset(pattern, 0, width - 1);
}

static void fill_span(const struct tracked_buffer *buffer, struct span span)
{
    const size_t width = ocl_axis(1);
    uint8_t *pattern = ocl_alloc(width);

    choose_pattern(pattern, width, span.offset);
    for (size_t at = 0; at < span.size; at += width)
        memcpy(buffer->expected + span.offset + at, pattern, width);
    OCL_CALL(clEnqueueFillBuffer, queue, buffer->object, pattern, width, span.offset, span.size,
             SUBMISSION_EVENTS(span.submission));
    memset(pattern, OCL_POISON, width); /* the driver must have taken a copy */
    await_submission(span.submission);
}

static void buffer_fill(void)
{
    for_each_span(ocl_axis(0), ocl_axis(1), fill_span);
}

OCL_CASE(buffer_fill, "Fills spans with patterns of 1 to 128 bytes.")
{
    for (int kind = 0; kind < BUFFER_KINDS; kind++)
        for (int width = 1; width <= WIDEST_PATTERN; width *= 2)
            OCL_UTEST(ocl_format("%s_%d", buffer_kind_name(kind), width), .axes = {kind, width});
}
