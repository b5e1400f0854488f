/* The recorder of OpenCL calls, in the process that makes them. It always posts the calls in
 * progress on a board, which is cheap, and on request writes every call with its data to a trace.
 */
#ifndef CLAFOUTIS_RECORDER_RECORDER_H
#define CLAFOUTIS_RECORDER_RECORDER_H

#include "shared_memory.h"

/* Any of these may be NULL. */
void recorder_start(const char *board_path, const char *trace_path, block_finder *find_block);
/* For case_capture, which is told of every call. Those have their words, but no data. */
struct watcher {
    void (*enter)(const struct call *call);
    void (*leave)(const struct call *call, uint64_t result, cl_int status);
};
void recorder_watch(struct watcher watching);
/* For timed code. A trace goes on, since it must have every call. */
void recorder_pause(bool paused);
bool recorder_is_on(void);

struct recording {
    struct call call;
    int place; /* on the board */
    bool is_traced;
    uint64_t number; /* in the trace */
};

/* Around each call, while the recorder is on. The call needs only its function and words. */
void recorder_enter(struct recording *recording);
void recorder_leave(struct recording *recording, uint64_t result);

#endif
