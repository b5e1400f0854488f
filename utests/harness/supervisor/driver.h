/* A driver as the supervisor knows it, from a worker's inventory. */
#ifndef CLAFOUTIS_SUPERVISOR_DRIVER_H
#define CLAFOUTIS_SUPERVISOR_DRIVER_H

#include "about.h"
#include "options.h"

struct driver {
    struct words environment; /* for process_start */
    struct words libraries;   /* those that its path stands for */
    struct named_texts files; /* each with its stamp, which every worker checks */
    char *kernel_cache;
    struct driver_identity identity;
    struct devices devices; /* all that it offers, at least one */
};

/* Dies, saying what to do, if the request leads to no device. */
struct driver driver_open(const struct options *options, const struct driver_request *request);

#endif
