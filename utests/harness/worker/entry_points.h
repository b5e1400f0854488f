/* For the capture layer, whose loader hands over the functions that the entry points go on to. */
#ifndef CLAFOUTIS_WORKER_ENTRY_POINTS_H
#define CLAFOUTIS_WORKER_ENTRY_POINTS_H

#include "calls.h"

typedef void *extension_lookup(cl_platform_id platform, const char *name);

void entry_points_forward(enum function function, void *address);
void entry_points_forward_lookup(extension_lookup *lookup);

#endif
