/* The machine that the run is on. */
#ifndef CLAFOUTIS_RUNNER_HOST_H
#define CLAFOUTIS_RUNNER_HOST_H

#include <jansson.h>
#include <stdbool.h>

/* The results file's "host". */
json_t *host_describe(void);
/* Runnable processes over the last minute. */
json_t *host_load(void);
/* To be freed. */
char *host_cpu_name(void);
/* False under taskset or a container's cpuset. */
bool host_has_all_cores(void);

#endif
