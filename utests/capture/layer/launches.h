/* Saves the program's launches, as far as that cannot block it. */
#ifndef CLAFOUTIS_LAYER_LAUNCHES_H
#define CLAFOUTIS_LAYER_LAUNCHES_H

#include "calls.h"

/* The arguments of clEnqueueNDRangeKernel. */
struct launch_call {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dimensions;
    const size_t *offset, *global, *local;
    cl_uint waits;
    const cl_event *wait_list;
    cl_event *event;
    bool is_task;
};

cl_int launches_enqueue(struct launch_call call);
/* Names the launches that are made in other ways, which cannot be saved. */
void launches_note_others(const struct call *call);

#endif
