/* For a case that can tell sooner than the time-out that the driver hangs. */
#ifndef CLAFOUTIS_API_HANG_H
#define CLAFOUTIS_API_HANG_H

#ifdef __cplusplus
extern "C" {
#endif

/* Ends the current check at once as a time-out, with the stack of each thread. Call it from a
 * second thread, while the case's own waits in the driver. */
void ocl_report_hang(void) __attribute__((noreturn));

#ifdef __cplusplus
}
#endif

#endif
