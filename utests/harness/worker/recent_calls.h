/* The lines of a failure's message that show this thread's latest OpenCL calls. */
#ifndef CLAFOUTIS_WORKER_RECENT_CALLS_H
#define CLAFOUTIS_WORKER_RECENT_CALLS_H

/* The call with its arguments, unless the `expression` that failed names another function. */
void recent_calls_append_call(char **message, const char *expression);
/* The kernel and the sizes, unless the message shows a launch already. */
void recent_calls_append_launch(char **message);

#endif
