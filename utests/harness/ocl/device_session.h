/* A worker's context, and the globals that each case finds ready. */
#ifndef CLAFOUTIS_OCL_DEVICE_SESSION_H
#define CLAFOUTIS_OCL_DEVICE_SESSION_H

/* `index` is "P:D". It must outlive the session. */
void device_session_choose(const char *index);
/* These are steps for execution_step. The first opens the context if need be. */
void device_session_begin_case(void);
void device_session_end_case(void);
void device_session_close(void);

#endif
