/* The folders that a run keeps for itself. */
#ifndef CLAFOUTIS_SUPERVISOR_FOLDERS_H
#define CLAFOUTIS_SUPERVISOR_FOLDERS_H

/* Made on first use, and gone after folders_remove_scratch. */
const char *folders_scratch(void);
void folders_remove_scratch(void);
/* Where a driver keeps compiled kernels, to be freed. Only a folder whose `key` is 16 hexadecimal
 * digits is ever removed for its age. */
char *folders_kernel_cache(const char *key);

#endif
