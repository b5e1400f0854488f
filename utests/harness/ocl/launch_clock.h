/* Timing launches by their events. */
#ifndef CLAFOUTIS_OCL_LAUNCH_CLOCK_H
#define CLAFOUTIS_OCL_LAUNCH_CLOCK_H

#include "utests/api/opencl_headers.h"

/* Replaces `queue`, which must be idle, with one that profiles. */
void launch_clock_start(void);
void launch_clock_stop(void);
/* A place for the next launch's event, or NULL if the clock is not running. */
cl_event *launch_clock_event(void);
/* The seconds that the finished launches since the last call took; NaN if there is no telling. */
double launch_clock_take(void);

#endif
