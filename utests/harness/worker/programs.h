#ifndef CLAFOUTIS_WORKER_PROGRAMS_H
#define CLAFOUTIS_WORKER_PROGRAMS_H

#include "program_forms.h"

/* Returns `program`, or ends the case with the compiler's log. */
cl_program programs_assert_built(struct build build, const char *options);
/* How many programs the ocl_build functions have given this worker's cases. */
size_t programs_builds(void);
/* Releases the builds that cases share. */
void programs_release_kept(void);

#endif
