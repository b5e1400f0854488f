/* What a worker prints: its start and its end, however much there is. Start from {0}. */
#ifndef CLAFOUTIS_RUNNER_CAPTURE_H
#define CLAFOUTIS_RUNNER_CAPTURE_H

#include <stdbool.h>
#include <stddef.h>

enum { CAPTURE_PART_BYTES = 8 << 10, CAPTURE_FLOOD_BYTES = 64 << 20 };

struct capture {
    char head[CAPTURE_PART_BYTES];
    char tail[CAPTURE_PART_BYTES]; /* a ring */
    size_t total;
};

/* Reads what a non-blocking pipe holds. False once the pipe is closed. */
bool capture_read(struct capture *capture, int pipe);
/* The printable text so far, to be freed, or NULL if there is none; then starts again. */
char *capture_take(struct capture *capture);

#endif
