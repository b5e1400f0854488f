#include "spans.h"

enum { SMALL = 300, MEDIUM = 70001, LARGE = (3 << 20) + 77, RANDOM_SPANS = 10 };

/* Drivers change method at word, cache line, page and staging buffer sizes. */
static const struct {
    size_t buffer_size, offset, size;
} edges[] = {
    {1, 0, 1},          {SMALL, 0, 1},         {SMALL, SMALL - 1, 1}, {SMALL, 1, 2},
    {SMALL, 3, 7},      {SMALL, 4, 8},         {SMALL, 16, 17},       {SMALL, 63, 66},
    {SMALL, 128, 128},  {SMALL, 1, SMALL - 1}, {SMALL, 0, SMALL - 1}, {SMALL, 0, SMALL},
    {MEDIUM, 4095, 2},  {MEDIUM, 4096, 4096},  {MEDIUM, 1, 4097},     {MEDIUM, 65537, 255},
    {MEDIUM, 0, 65536}, {MEDIUM, 4093, 65539}, {MEDIUM, 0, MEDIUM},   {LARGE, 4099, LARGE - 4200},
};

static void try_span(const struct tracked_buffer *buffer, size_t unit, size_t offset, size_t size,
                     size_t turn, span_command *command)
{
    const size_t start = offset / unit * unit;
    const struct span span = {start, ocl_round_up(size, unit), submission_for(turn)};

    ocl_trying("%zu bytes at offset %zu of %zu, %s", span.size, span.offset, buffer->size,
               span.submission.name);
    command(buffer, span);
    assert_buffer(buffer);
}

void for_each_span(enum buffer_kind kind, size_t unit, span_command *command)
{
    struct tracked_buffer buffer = {0};

    for (size_t i = 0; i < OCL_COUNT(edges); i++) {
        const size_t buffer_size = ocl_round_up(edges[i].buffer_size, unit);

        if (buffer.size != buffer_size)
            buffer = track_buffer(kind, buffer_size);
        try_span(&buffer, unit, edges[i].offset, edges[i].size, i, command);
    }

    buffer = track_buffer(kind, ocl_round_up(MEDIUM, unit));
    for (size_t i = 0; i < RANDOM_SPANS; i++) {
        const size_t offset = ocl_random_below(MEDIUM);

        try_span(&buffer, unit, offset, 1 + ocl_random_below(MEDIUM - offset), i, command);
    }
}
