/* What a session puts in its journal, and how --resume takes it up again. */
#ifndef CLAFOUTIS_RUNNER_RESUME_H
#define CLAFOUTIS_RUNNER_RESUME_H

#include "session.h"

/* Starts the journal beside the results file. Under --resume, finished jobs get their results
 * back, and those that were running when the run was cut off are recorded as crashes. */
void resume_open_journal(struct session *session);
void resume_note_running(struct session *session, size_t slot, const struct job *job);
void resume_note_done(struct session *session, const struct job *job);
/* Clears the jobs that are running of any blame. */
void resume_note_orderly_end(struct session *session);

#endif
