/* A driver as the supervisor knows it, from a worker's inventory. */
#ifndef CLAFOUTIS_RUNNER_DRIVER_H
#define CLAFOUTIS_RUNNER_DRIVER_H

#include "options.h"

#include <jansson.h>

struct driver {
    struct words environment; /* for process_start */
    json_t *about;            /* the results file's "driver" */
    json_t *devices;          /* all that it offers, at least one */
};

/* Dies, saying what to do, if the request leads to no device. */
struct driver driver_open(const struct driver_request *request);

#endif
