/* --dump: a folder with a reproducer and a report for each failure of a run. */
#ifndef CLAFOUTIS_SUPERVISOR_DUMP_H
#define CLAFOUTIS_SUPERVISOR_DUMP_H

#include "session.h"

/* Dies if the folder could not be written, so that a long run does not end in that. */
void dump_check(const struct options *options);
/* Runs each failing check again with the recorder, and adds the folder to the check's message. */
void dump_failures(struct session *session);
/* The same for one job that has its result. */
void dump_job(struct session *session, struct job *job);

#endif
