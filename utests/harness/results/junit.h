#ifndef CLAFOUTIS_RESULTS_JUNIT_H
#define CLAFOUTIS_RESULTS_JUNIT_H

#include "run.h"

/* Whatever fails the run is a failure or an error there; known faults show as skipped. */
void junit_write(const struct run *run, const char *path);

#endif
