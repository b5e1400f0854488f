/* What a benchmark's result records of the running case, beside its samples. */
#ifndef CLAFOUTIS_OCL_FACTS_H
#define CLAFOUTIS_OCL_FACTS_H

#include <jansson.h>
#include <stddef.h>

/* Under utest_run nothing is recorded. */
void facts_reset(void);
/* The object of that name, made on first use: "kernels", "launches", "notes", "phases" or "work".
 */
json_t *facts_section(const char *name);
/* Makes a source or an option part of what identifies the case's work. */
void facts_add_to_identity(const char *text);
/* The sections and "identity". The caller takes it over. */
json_t *facts_collect(void);

#endif
