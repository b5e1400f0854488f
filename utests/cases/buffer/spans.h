/* The offsets and sizes at which the linear buffer commands are tried. */
#ifndef CLAFOUTIS_CASES_SPANS_H
#define CLAFOUTIS_CASES_SPANS_H

#include "submission.h"
#include "tracked_buffer.h"

struct span {
    size_t offset, size;
    struct submission submission;
};

typedef void span_command(const struct tracked_buffer *buffer, struct span span);

/* Runs `command` on spans of buffers from one unit to several MB, and checks the buffer after
 * each. Offsets and sizes are multiples of `unit` bytes. */
void for_each_span(enum buffer_kind kind, size_t unit, span_command *command);

#endif
