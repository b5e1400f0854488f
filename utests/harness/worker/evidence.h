/* The evidence for the check that --dump is tracing. utests/api/evidence.h has the case's side. */
#ifndef CLAFOUTIS_WORKER_EVIDENCE_H
#define CLAFOUTIS_WORKER_EVIDENCE_H

#include "utests/api/check.h"

/* `check` must outlive the worker's variants; NULL if no reproducer is being made. */
void evidence_begin(const char *check);
/* The failure that follows, if any, is this tally's. */
void evidence_take_from(const struct ocl_tally *tally);
/* The failure of the dumped check ends the trace. */
void evidence_end_check(const char *name, bool failed);

#endif
