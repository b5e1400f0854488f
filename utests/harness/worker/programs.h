#ifndef CLAFOUTIS_WORKER_PROGRAMS_H
#define CLAFOUTIS_WORKER_PROGRAMS_H

/* Releases the builds that cases share. */
#include <stddef.h>

/* How often this worker's cases have called an ocl_build function. */
size_t programs_builds(void);
void programs_release_kept(void);

#endif
