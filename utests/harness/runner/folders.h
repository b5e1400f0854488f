/* The folders that a run keeps for itself. */
#ifndef CLAFOUTIS_RUNNER_FOLDERS_H
#define CLAFOUTIS_RUNNER_FOLDERS_H

/* Made on first use, and gone after folders_remove_scratch. */
const char *folders_scratch(void);
void folders_remove_scratch(void);
/* Where the driver with this fingerprint keeps compiled kernels, to be freed. */
char *folders_kernel_cache(const char *fingerprint);

#endif
