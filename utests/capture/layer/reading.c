#include "reading.h"

#include "clock.h"

#include <stdlib.h>
#include <unistd.h>

#define LONGEST_SLEEP 2e-3

static const size_t corner[3];

struct chain {
    cl_command_queue queue;
    cl_uint waits;
    const cl_event *wait_list;
    cl_event last, added;
};
#define LINK(chain) (chain)->waits, (chain)->wait_list, &(chain)->added

/* Each command waits for the one before it, since the queue may be out of order. */
static bool extend(struct chain *chain, cl_int status)
{
    if (status != CL_SUCCESS)
        return false;
    if (chain->last)
        clReleaseEvent(chain->last);
    chain->last = chain->added;
    chain->waits = 1;
    chain->wait_list = &chain->last;
    return true;
}

static bool read_through_copy(struct chain *chain, const struct region *region, void *contents)
{
    cl_context context = NULL;
    clGetMemObjectInfo(region->object, CL_MEM_CONTEXT, sizeof(cl_context), &context, NULL);
    cl_mem copy = clCreateBuffer(context, CL_MEM_READ_WRITE, region->bytes, NULL, NULL);
    if (!copy)
        return false;
    const bool done =
        extend(chain, region->kind == MEMORY_IMAGE
                          ? clEnqueueCopyImageToBuffer(chain->queue, region->object, copy, corner,
                                                       region->pixels, 0, LINK(chain))
                          : clEnqueueCopyBuffer(chain->queue, region->object, copy, region->offset,
                                                0, region->bytes, LINK(chain))) &&
        extend(chain, clEnqueueReadBuffer(chain->queue, copy, CL_FALSE, 0, region->bytes, contents,
                                          LINK(chain)));
    clReleaseMemObject(copy);
    return done;
}

static cl_int read_usm(struct chain *chain, const struct region *region, void *contents)
{
    cl_device_id used = NULL;
    cl_platform_id owner = NULL;
    clGetCommandQueueInfo(chain->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &used, NULL);
    clGetDeviceInfo(used, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &owner, NULL);
    const ocl_clEnqueueMemcpyINTEL_fn copy =
        clGetExtensionFunctionAddressForPlatform(owner, "clEnqueueMemcpyINTEL");
    return copy
               ? copy(chain->queue, CL_FALSE, contents, region->pointer, region->bytes, LINK(chain))
               : CL_INVALID_OPERATION;
}

static bool read_region(struct chain *chain, const struct region *region, void *contents)
{
    cl_mem_flags flags = 0;
    if (region->kind >= MEMORY_HOST_USM)
        return extend(chain, read_usm(chain, region, contents));
    if (region->pointer)
        return extend(chain, clEnqueueSVMMemcpy(chain->queue, CL_FALSE, contents, region->pointer,
                                                region->bytes, LINK(chain)));
    clGetMemObjectInfo(region->object, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    if (flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY))
        return read_through_copy(chain, region, contents);
    return extend(chain,
                  region->kind == MEMORY_IMAGE
                      ? clEnqueueReadImage(chain->queue, region->object, CL_FALSE, corner,
                                           region->pixels, 0, 0, contents, LINK(chain))
                      : clEnqueueReadBuffer(chain->queue, region->object, CL_FALSE, region->offset,
                                            region->bytes, contents, LINK(chain)));
}

cl_event reading_start(struct snapshot *snapshot, enum moment moment, cl_command_queue to,
                       cl_uint waits, const cl_event *wait_list)
{
    struct chain chain = {to, waits, .wait_list = wait_list};
    for (size_t i = 0; i < snapshot->count && !snapshot->why_not; i++) {
        struct region *region = &snapshot->regions[i];
        if (region->contents[moment])
            continue;
        region->contents[moment] = malloc(region->bytes);
        if (!region->contents[moment])
            snapshot->why_not = "the host has no memory for a copy of its data";
        else if (!read_region(&chain, region, region->contents[moment]))
            snapshot->why_not = "the driver would not read its memory";
    }
    if (!snapshot->count && !extend(&chain, clEnqueueMarkerWithWaitList(to, LINK(&chain))))
        snapshot->why_not = "the driver would not take its events";
    /* The events may be of other queues, which the program has not flushed yet. */
    for (cl_uint i = 0; chain.last && i < waits; i++) {
        cl_command_queue other = NULL;
        clGetEventInfo(wait_list[i], CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &other,
                       NULL);
        if (other && objects_is_alive((uintptr_t)other))
            clFlush(other);
    }
    clFlush(to);
    return chain.last;
}

cl_int reading_await(cl_event event, double patience)
{
    for (const double start = clock_now();;) {
        cl_int status = CL_INVALID_EVENT;
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
        const double waited = clock_now() - start, pause = waited / 20;
        if (status <= CL_COMPLETE || waited > patience)
            return status;
        usleep(1 + (useconds_t)(1e6 * (pause < LONGEST_SLEEP ? pause : LONGEST_SLEEP)));
    }
}
