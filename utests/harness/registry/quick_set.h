/* The rows that OCL_QUICK_SET has registered. */
#ifndef CLAFOUTIS_REGISTRY_QUICK_SET_H
#define CLAFOUTIS_REGISTRY_QUICK_SET_H

#include "words.h"

/* For when the cases that they are about have been forgotten. */
void quick_set_forget(void);
/* `names` has the whole name of every default variant. Returns, to be freed, whether each is in the
 * quick set. Dies at a row or a glob that matches none. */
bool *quick_set_members(const struct words *names);

#endif
