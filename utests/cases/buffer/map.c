/* clEnqueueMapBuffer and clEnqueueUnmapMemObject. */
#include "mapping.h"
#include "spans.h"

enum { PIECES = 5, PIECE_SIZE = 1001 };

static uint8_t *map_span(const struct tracked_buffer *buffer, cl_map_flags flags, struct span span)
{
    uint8_t *mapped;

    OCL_CALL2(clEnqueueMapBuffer, mapped, queue, buffer->object, span.submission.blocking, flags,
              span.offset, span.size, SUBMISSION_EVENTS(span.submission));
    await_submission(span.submission);
    if (buffer->host)
        OCL_ASSERTM(mapped == buffer->host + span.offset, "the mapping is not in the host memory");
    return mapped;
}

static void use_span(const struct tracked_buffer *buffer, cl_map_flags flags, struct span span,
                     uint8_t *mapped)
{
    const size_t region[3] = {span.size, 1, 1};

    use_mapping(flags, pitched_memory(mapped, 0, 0, region),
                pitched_memory(buffer->expected + span.offset, 0, 0, region), region,
                ocl_random_bytes(span.size));
}

static void map_after_fill(const struct tracked_buffer *buffer, struct span span)
{
    const cl_map_flags flags = map_modes[ocl_axis(1)].flags;
    const size_t last = span.offset + span.size - 1;

    /* A command still in the queue changes the span, so a stale host copy shows. */
    buffer->expected[last]++;
    OCL_CALL(clEnqueueFillBuffer, queue, buffer->object, &buffer->expected[last], 1, last, 1, 0,
             NULL, NULL);

    uint8_t *mapped = map_span(buffer, flags, span);
    use_span(buffer, flags, span, mapped);
    unmap_in_turn(buffer->object, mapped, span.size);
}

static void buffer_map(void)
{
    for_each_span(ocl_axis(0), 1, map_after_fill);
}

OCL_CASE(buffer_map, "Maps spans from 1 byte to several MB with each flag.")
{
    for (int kind = 0; kind < BUFFER_KINDS; kind++)
        for (int mode = 0; mode < MAP_MODES; mode++)
            OCL_UTEST(ocl_format("%s_%s", buffer_kind_name(kind), map_modes[mode].name),
                      .axes = {kind, mode});
}

/* Maps `stride` bytes apart, all at once, and unmaps in another order. */
static void map_pieces(const struct tracked_buffer *buffer, cl_map_flags flags, size_t stride)
{
    uint8_t *mapped[PIECES];

    ocl_trying("flags 0x%x, mappings of %d bytes, %zu apart", (unsigned)flags, PIECE_SIZE, stride);
    for (size_t i = 0; i < PIECES; i++) {
        const struct span span = {i * stride, PIECE_SIZE, submission_for(i)};

        mapped[i] = map_span(buffer, flags, span);
        use_span(buffer, flags, span, mapped[i]);
    }
    for (size_t i = 0; i < PIECES; i++)
        unmap_in_turn(buffer->object, mapped[(2 * i + 1) % PIECES], i);
    assert_buffer(buffer);
}

static void buffer_map_several(void)
{
    const struct tracked_buffer buffer = track_buffer(ocl_axis(0), PIECES * PIECE_SIZE);

    for (int mode = 0; mode < MAP_MODES; mode++)
        map_pieces(&buffer, map_modes[mode].flags, PIECE_SIZE);
    map_pieces(&buffer, CL_MAP_READ, PIECE_SIZE / 2);
}

OCL_CASE(buffer_map_several, "Holds adjacent mappings, and overlapping ones for reading, at once.")
{
    declare_buffer_kinds();
}

static void buffer_map_again(void)
{
    const struct tracked_buffer buffer = track_buffer(ocl_axis(0), PIECE_SIZE);

    map_pieces(&buffer, CL_MAP_READ, 0);
}

OCL_CASE(buffer_map_again, "A span mapped several times for reading is unmapped as often.")
{
    declare_buffer_kinds();
}
