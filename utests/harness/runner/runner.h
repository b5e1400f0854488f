/* A runner's main, which becomes either the supervisor or a worker. */
#ifndef CLAFOUTIS_RUNNER_RUNNER_H
#define CLAFOUTIS_RUNNER_RUNNER_H

#include "session.h"

/* Returns the exit status. */
int runner_main(int argc, char **argv, const struct runner *runner);
/* Whether the supervisor has started this process as a worker, and if so, of which kind. */
bool runner_is_worker(int argc, char **argv, enum ocl_runner *kind);

/* A folder of saved cases, beside the linked ones. */
void runner_add_cases(const char *folder);
/* Puts the saved cases of --cases in place of the linked ones. Only the first call counts. */
void runner_choose_cases(const struct options *options);

#endif
