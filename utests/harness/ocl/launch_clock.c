#include "launch_clock.h"

#include "die.h"
#include "utests/utest_helper.h"

static bool running;
static cl_event *events;
static size_t event_count;

void launch_clock_start(void)
{
    if (!running)
        OCL_CALL2(clCreateCommandQueue, queue, ctx, device, CL_QUEUE_PROFILING_ENABLE);
    running = true;
}

void launch_clock_stop(void)
{
    running = false;
}

cl_event *launch_clock_event(void)
{
    if (!running)
        return NULL;
    APPEND(events, event_count, NULL);
    return &events[event_count - 1];
}

static double seconds_of(cl_event event)
{
    cl_ulong start = 0, end = 0;
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    return end > start ? 1e-9 * (double)(end - start) : NAN;
}

double launch_clock_take(void)
{
    double seconds = event_count ? 0 : NAN;
    while (event_count) {
        cl_event event = events[--event_count];
        seconds += seconds_of(event);
        (clReleaseEvent)(event);
    }
    return seconds;
}
