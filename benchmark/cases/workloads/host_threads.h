/* Thread placement for the native references. */
#ifndef CLAFOUTIS_HOST_THREADS_H
#define CLAFOUTIS_HOST_THREADS_H

/* In a benchmark, gives each OpenMP thread a CPU of its own, unless OMP_PROC_BIND places them. Two
 * that share one spin at each other's barriers, and a short job then runs at a fifth of its rate.
 */
void host_pin_threads(void);

#endif
