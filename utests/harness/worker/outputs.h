/* The running case's outputs: their poison and their guards. */
#ifndef CLAFOUTIS_WORKER_OUTPUTS_H
#define CLAFOUTIS_WORKER_OUTPUTS_H

#include "utests/utest_helper.h"

/* While OCL_MEASURE repeats, no guard is made or read, because that would be timed. */
void outputs_set_timed(bool timed);
void outputs_poison_again(void);
/* Whether the case has an output that only a command can show to the host. */
bool outputs_any_on_device(void);

/* Fails the case if the buffer's guard was written to. Returns its size, or 0 if it has none. */
size_t outputs_check_guard(cl_mem buffer);
/* Checks the guards that have not been checked, of the outputs made since there were `first`. */
void outputs_check_guards_from(size_t first);
size_t outputs_count(void);
/* Checks the remaining guards too, but leaves them to be checked again: later work may use them. */
void outputs_peek_at_guards(void);
/* Checks the remaining guards, and forgets all outputs. */
void outputs_end_case(void);

#endif
