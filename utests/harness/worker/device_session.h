/* A worker's context, and the globals that each case finds ready. */
#ifndef CLAFOUTIS_WORKER_DEVICE_SESSION_H
#define CLAFOUTIS_WORKER_DEVICE_SESSION_H

#include "utests/api/opencl_headers.h"

/* The handles are NULL if the device has gone. `seconds` is how long it took to find them. */
void device_session_choose(cl_platform_id of_platform, cl_device_id chosen, double seconds);
/* These are steps for steps_run. The first makes the context, unless there is one. */
void device_session_open(void);
void device_session_begin_case(void);
void device_session_end_case(void);
void device_session_close(void);

#endif
