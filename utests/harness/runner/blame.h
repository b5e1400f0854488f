/* Finding the case that passed, but damaged its worker so that something later failed. */
#ifndef CLAFOUTIS_RUNNER_BLAME_H
#define CLAFOUTIS_RUNNER_BLAME_H

#include "session.h"

/* The jobs that one worker has run. */
struct history {
    struct job **jobs;
    size_t count;
};

/* `victim` failed after `history`, and passes alone; NULL stands for the worker's exit. If one
 * earlier job brings that about every time, records it as failed and returns true. */
bool blame_earlier_job(struct session *session, const struct history *history,
                       const struct job *victim, const struct result *failure);

#endif
