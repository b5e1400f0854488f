/* What a benchmark's result records of the running case, beside its samples. */
#ifndef CLAFOUTIS_WORKER_CASE_FACTS_H
#define CLAFOUTIS_WORKER_CASE_FACTS_H

#include "facts.h"

void facts_reset(void);
/* Makes a source or an option part of what identifies the case's work. */
void facts_add_to_identity(const char *text);
void facts_add_kernel_file(const char *file, const char *source);
/* `local` may be NULL. */
void facts_add_launch(const char *kernel, size_t dimensions, const size_t *global,
                      const size_t *local);
void facts_add_phase(const char *name, double seconds);
/* Copies it. */
void facts_set_work(const struct work *work);
/* Under utest_run, none. They hold until the next reset. */
struct facts facts_collect(void);

#endif
