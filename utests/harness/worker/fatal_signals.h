/* Writes the snapshot when the worker crashes, calls exit, or is found to hang. The worker then
 * ends just as it would have without this. */
#ifndef CLAFOUTIS_WORKER_FATAL_SIGNALS_H
#define CLAFOUTIS_WORKER_FATAL_SIGNALS_H

/* Once, on the case's thread, before the driver is loaded. The path may be NULL. */
void fatal_signals_watch(const char *snapshot_path);
void fatal_signals_expect_exit(void);

#endif
