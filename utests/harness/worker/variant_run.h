/* Runs a variant in this worker, to the last of its named checks. */
#ifndef CLAFOUTIS_WORKER_VARIANT_RUN_H
#define CLAFOUTIS_WORKER_VARIANT_RUN_H

#include "checks.h"
#include "timing.h"

/* Follows checks_begin_variant, whose listener gets each check's outcome. Returns the outcome of
 * the part outside any check. A benchmark has a `pacer`, and ends with the first block that fails
 * or skips, since it is measured once. A worker that is replaced after a failure need not
 * `clean_up_after_failure`, in which the driver may hang. */
const struct outcome *variant_run(const struct worker_attempt *attempt, const struct pacer *pacer,
                                  bool clean_up_after_failure);

#endif
