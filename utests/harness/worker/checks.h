/* The named checks of the running variant. The variant makes passes from its start until one ends
 * outside any check. */
#ifndef CLAFOUTIS_WORKER_CHECKS_H
#define CLAFOUTIS_WORKER_CHECKS_H

#include "steps.h"

struct check_listener {
    /* What runs from now on belongs to this check; "" is the part outside any. Between a failed or
     * skipped block's `ended` and the next `entered`, the worker cleans up after that block. */
    void (*entered)(const char *name);
    void (*ended)(const char *name, const struct outcome *outcome);
};

void checks_begin_variant(const struct check_listener *listener);
/* This check has a result from an earlier worker. */
void checks_pass_over(const char *name);

void checks_begin_pass(void);
/* Fails the case if it has left a block by break or return. */
void checks_assert_closed(void);
/* If the pass ended inside a block, gives that block the outcome and returns true. */
bool checks_end_pass(const struct outcome *outcome);

#endif
