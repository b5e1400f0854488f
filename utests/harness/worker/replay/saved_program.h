/* Building the program of a saved case. */
#ifndef CLAFOUTIS_REPLAY_SAVED_PROGRAM_H
#define CLAFOUTIS_REPLAY_SAVED_PROGRAM_H

#include "case_file.h"

/* From ocl_alloc. It fails the case if the file is damaged. */
struct bytes saved_file_contents(const char *path);
/* Each unit's module, or its text with the included files in place. */
struct bytes *saved_program_load(const struct saved_case *saved);
/* Skips where the device lacks what the program needs. */
void saved_program_require(const struct saved_case *saved, const struct bytes *texts);
/* The same program as no cache has seen it. */
struct bytes *saved_program_salted(const struct saved_case *saved, const struct bytes *texts);
/* Makes it `program`. */
void saved_program_build(const struct saved_case *saved, const struct bytes *texts, bool afresh);

#endif
