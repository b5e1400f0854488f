/* What a run puts in its journal, and how --resume takes it up again. */
#ifndef CLAFOUTIS_SUPERVISOR_RESUME_H
#define CLAFOUTIS_SUPERVISOR_RESUME_H

#include "journal.h"
#include "options.h"
#include "plan.h"

/* Starts the journal beside the results file. Under --resume, the plan's finished jobs get their
 * results back, and `cut_off` gets the indices of those that were running. */
struct journal *resume_open_journal(const struct options *options, const struct about *about,
                                    struct plan *plan, struct sizes *cut_off);

#endif
