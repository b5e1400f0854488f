/* --fuzz: new seeds of the generators on every worker, for a given time. */
#ifndef CLAFOUTIS_SUPERVISOR_FUZZ_H
#define CLAFOUTIS_SUPERVISOR_FUZZ_H

#include "session.h"

/* Opens the session, and records in it each finding and the count of each generator's seeds. Dies
 * if the selection holds no generator. */
void fuzz_run(struct session *session, const struct runner *runner, const struct options *options,
              const struct selection *selection);
/* For a run without --fuzz: if it names a finding, the driver is set up as --fuzz had it. */
void fuzz_prepare_replay(struct session *session);

#endif
