#ifndef CLAFOUTIS_RUNNER_RUNNER_H
#define CLAFOUTIS_RUNNER_RUNNER_H

#include "session.h"

/* All of a runner's main but how it runs its jobs. Returns the exit status. */
int runner_main(int argc, char **argv, enum ocl_runner runner, void (*run_jobs)(struct session *));

#endif
