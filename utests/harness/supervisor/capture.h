/* What a worker prints: its start and its end, however much there is, and any report of a sanitizer
 * or Oclgrind in between. */
#ifndef CLAFOUTIS_SUPERVISOR_CAPTURE_H
#define CLAFOUTIS_SUPERVISOR_CAPTURE_H

#include "result.h"

enum { CAPTURE_END_BYTES = 8 << 10, CAPTURE_LINE_BYTES = 400, CAPTURE_FLOOD_BYTES = 64 << 20 };

#define SANITIZER_REPORTED "a sanitizer reported: "
#define OCLGRIND_REPORTED "Oclgrind reported: "

/* Each OUTPUT_MARK starts a new part of the output. */
struct report {
    size_t part;
    char *text;
};

struct output {
    char *text;             /* printable; NULL if there is none */
    struct report *reports; /* the first of each part */
    size_t report_count;
};

/* Start from {0}. */
struct capture {
    char head[CAPTURE_END_BYTES];
    char tail[CAPTURE_END_BYTES]; /* a ring */
    size_t total;
    char line[CAPTURE_LINE_BYTES], paragraph_start[CAPTURE_LINE_BYTES];
    size_t line_length, mark_length, part;
    struct output output;
};

/* Reads what a non-blocking pipe holds. False once the pipe is closed. */
bool capture_read(struct capture *capture, int pipe);
/* What has come so far; then starts again. */
struct output capture_take(struct capture *capture);

#define ANY_PART SIZE_MAX
/* Fails the check if that part holds a report. */
void output_apply_report(const struct output *output, size_t part, struct check *check);
void output_free(struct output *output);

#endif
