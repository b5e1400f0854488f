/* What the searches for evidence may touch: outputs to change, and expressions to evaluate again.
 */
#ifndef CLAFOUTIS_WORKER_EVIDENCE_PLACES_H
#define CLAFOUTIS_WORKER_EVIDENCE_PLACES_H

#include "tracing.h"

/* Whether it lies in the frame of one of the caller's callers. */
bool evidence_is_on_stack(const void *address);
/* `age` is as for tracing_written. */
bool evidence_is_still_there(struct written output, size_t age);
/* Such an expression must not be evaluated again. */
bool evidence_has_effects(const char *expression);

#endif
