/* Writes repro.c: the kept calls of a trace, and the verdict on what they give. */
#ifndef CLAFOUTIS_REPRODUCER_PROGRAM_H
#define CLAFOUTIS_REPRODUCER_PROGRAM_H

#include "slice.h"
#include "words.h"

enum { REPRO_RIGHT = 0, REPRO_WRONG = 1, REPRO_NO_VERDICT = 2 };
/* A hang's reproducer waits this long at most. */
enum { REPRO_PATIENCE_SECONDS = 20 };

struct program {
    struct words files; /* their paths; repro.c is last */
    size_t lines;
    bool can_judge;
    bool is_damaged; /* a file could not be written */
};

struct program program_write(struct trace *trace, const struct finding *finding, enum cut cut,
                             const char *folder, const char *title);
/* Adds a comment at the end of repro.c, so that the lines above it keep their numbers. */
void program_add_comment(struct program *program, const char *comment);
/* Removes its files, and frees it. */
void program_remove(struct program *program);

#endif
