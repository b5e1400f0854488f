/* Event times that are not to be believed. */
#include "fault.h"

FAULT(false_times);    /* 0, 1, 2, 3 */
FAULT(times_in_ticks); /* of a 19.2 MHz counter */
FAULT(start_time_is_queued_time);

static cl_icd_dispatch real;

static cl_int get_time(cl_event event, cl_profiling_info query, ANSWER_PARAMETERS)
{
    if (start_time_is_queued_time.on &&
        (query == CL_PROFILING_COMMAND_SUBMIT || query == CL_PROFILING_COMMAND_START))
        query = CL_PROFILING_COMMAND_QUEUED;
    const cl_int status = real.clGetEventProfilingInfo(event, query, ANSWER);
    cl_ulong *time = answer;
    if (status != CL_SUCCESS || !time)
        return status;
    if (false_times.on)
        *time = query - CL_PROFILING_COMMAND_QUEUED;
    if (times_in_ticks.on)
        *time /= 52;
    return status;
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clGetEventProfilingInfo = get_time;
}
