/* The machine that the run is on. */
#ifndef CLAFOUTIS_SUPERVISOR_HOST_H
#define CLAFOUTIS_SUPERVISOR_HOST_H

#include "about.h"

/* Fills in all but `load_after` and `reference`. */
void host_describe(struct host *host);
/* Runnable processes over the last minute. */
double host_load(void);
/* To be freed. */
char *host_cpu_name(void);
/* False under taskset or a container's cpuset. */
bool host_has_all_cores(void);

#endif
