/* Clause: Profiling Operations on Memory Objects and Kernels. */
#include "every_command.h"
#include "queries.h"

/* In seconds, a host clock and a device clock may disagree by this share plus this slack. */
static const double rate_tolerance = 0.1, slack = 1e-3;
enum { GAP_MILLISECONDS = 40 };

struct times {
    cl_ulong queued, submit, start, end;
};

static cl_ulong time_of(cl_event event, cl_profiling_info which)
{
    return number_from(of_profile(event), which, sizeof(cl_ulong));
}

static void assert_not_after(const char *what, cl_ulong earlier, cl_ulong later)
{
    if (earlier > later)
        OCL_FAIL("%s: %ju ns is after %ju ns", what, (uintmax_t)earlier, (uintmax_t)later);
}
#define ASSERT_NOT_AFTER(earlier, later) assert_not_after(#earlier " <= " #later, earlier, later)

static struct times times_of(cl_event event)
{
    wait_for(event);
    const struct times times = {
        time_of(event, CL_PROFILING_COMMAND_QUEUED), time_of(event, CL_PROFILING_COMMAND_SUBMIT),
        time_of(event, CL_PROFILING_COMMAND_START), time_of(event, CL_PROFILING_COMMAND_END)};
    ASSERT_NOT_AFTER(times.queued, times.submit);
    ASSERT_NOT_AFTER(times.submit, times.start);
    ASSERT_NOT_AFTER(times.start, times.end);
    return times;
}

static void assert_span(const char *what, cl_ulong from, cl_ulong to, double least, double most)
{
    const double span = 1e-9 * (double)(cl_long)(to - from);
    if (span < least * (1 - rate_tolerance) - slack || span > most * (1 + rate_tolerance) + slack)
        OCL_FAIL("%s is %.9f s by the events (%ju to %ju ns), but %.6f to %.6f s by the host", what,
                 span, (uintmax_t)from, (uintmax_t)to, least, most);
}

static cl_event copy_on(cl_command_queue on, cl_event after)
{
    cl_event *done = ocl_event();
    OCL_CALL(clEnqueueCopyBuffer, on, buf[0], buf[1], 0, 0, STATE_BYTES, after ? 1 : 0,
             after ? &after : NULL, done);
    return *done;
}

static cl_command_queue profiled_queue(void)
{
    buf[0] = ocl_input_buffer(ocl_random_bytes(STATE_BYTES), STATE_BYTES);
    buf[1] = ocl_input_buffer(ocl_random_bytes(STATE_BYTES), STATE_BYTES);
    return new_queue(CL_QUEUE_PROFILING_ENABLE);
}

/* A command's times lie between those of its neighbours, which shows one that has none. */
static void runtime_profiling(void)
{
    cl_command_queue profiled = profiled_queue();
    struct stage *stage = new_stage(ocl_data());
    const struct times before = times_of(copy_on(profiled, NULL));
    sleep_milliseconds(1);
    const struct times command = times_of(enqueue_command(stage, profiled, 0, NULL));
    sleep_milliseconds(1);
    const struct times after = times_of(copy_on(profiled, NULL));
    ASSERT_NOT_AFTER(before.queued, command.queued);
    ASSERT_NOT_AFTER(command.end, after.end);
}

/* Two launches with a known pause between them show that the clock counts nanoseconds. */
static void clock_rate(void)
{
    cl_command_queue profiled = profiled_queue();
    struct sequence sequence = new_sequence();
    wait_for(advance(&sequence, profiled, 0, NULL));
    const double began = ocl_now();
    const struct times first = times_of(advance(&sequence, profiled, 1, NULL));
    const double paused = ocl_now();
    sleep_milliseconds(GAP_MILLISECONDS);
    const double pause = ocl_now() - paused;
    const struct times second = times_of(advance(&sequence, profiled, 2, NULL));
    const double whole = ocl_now() - began;
    assert_span("the pause between two launches", first.end, second.queued, pause, whole);
    assert_span("the time of two launches", first.queued, second.end, pause, whole);
}

/* The time for which a command is held back comes between its queueing and its start. */
static void held_back(void)
{
    cl_command_queue profiled = profiled_queue();
    cl_event gate = new_gate();
    const double began = ocl_now();
    cl_event done = copy_on(profiled, gate);
    const double queued = ocl_now();
    sleep_milliseconds(GAP_MILLISECONDS);
    const double held = ocl_now() - queued;
    open_gate(gate);
    const struct times times = times_of(done);
    assert_span("the wait for a user event", times.queued, times.start, held, ocl_now() - began);
}

static cl_ulong churn_time(cl_command_queue profiled, cl_uint rounds)
{
    const size_t items = STATE_WORDS;
    cl_event *done = ocl_event();
    OCL_ARG(1, rounds);
    const double began = ocl_now();
    OCL_CALL(clEnqueueNDRangeKernel, profiled, kernel, 1, NULL, &items, NULL, 0, NULL, done);
    const struct times times = times_of(*done);
    assert_span("a launch", times.start, times.end, 0, ocl_now() - began);
    return times.end - times.start;
}

/* No processor does a chain of 4 dependent operations in under a fifth of a nanosecond. */
static void covers_the_work(void)
{
    const cl_uint rounds = 60000;
    cl_command_queue profiled = profiled_queue();
    command_kernel("churn");
    OCL_ARG(0, buf[0]);
    const cl_ulong resolution = ocl_device_number(CL_DEVICE_PROFILING_TIMER_RESOLUTION);
    const cl_ulong nanoseconds = churn_time(profiled, rounds);
    if (nanoseconds + resolution < rounds / 5)
        OCL_FAIL("%u dependent steps are said to take %ju ns", rounds, (uintmax_t)nanoseconds);
}

static void in_order_without_overlap(void)
{
    enum { LAUNCHES = 10 };
    cl_command_queue profiled = profiled_queue();
    struct sequence sequence = new_sequence();
    cl_event done[LAUNCHES];
    for (int i = 0; i < LAUNCHES; i++)
        done[i] = advance(&sequence, profiled, i, NULL);
    for (int i = 1; i < LAUNCHES; i++)
        ASSERT_NOT_AFTER(times_of(done[i - 1]).end, times_of(done[i]).start);
}

static void completion_time(void)
{
    ocl_require_version(2, 0);
    cl_command_queue profiled = profiled_queue();
    struct sequence sequence = new_sequence();
    cl_event done = advance(&sequence, profiled, 1, NULL);
    const struct times times = times_of(done);
    ASSERT_NOT_AFTER(times.end, time_of(done, CL_PROFILING_COMMAND_COMPLETE));
}

/* Clause: Querying Devices, clGetDeviceAndHostTimer. */
static void device_timer(void)
{
    ocl_require_version(2, 1);
    if (!number_from(of_platform(), CL_PLATFORM_HOST_TIMER_RESOLUTION, sizeof(cl_ulong)))
        ocl_skip("the platform does not synchronise device and host timers");
    cl_command_queue profiled = profiled_queue();
    cl_ulong device_before, device_after, host_before, host_between, host_after;
    OCL_CALL(clGetDeviceAndHostTimer, device, &device_before, &host_before);
    sleep_milliseconds(1);
    const struct times times = times_of(copy_on(profiled, NULL));
    OCL_CALL(clGetHostTimer, device, &host_between);
    sleep_milliseconds(1);
    OCL_CALL(clGetDeviceAndHostTimer, device, &device_after, &host_after);
    ASSERT_NOT_AFTER(device_before, times.queued);
    ASSERT_NOT_AFTER(times.end, device_after);
    ASSERT_NOT_AFTER(host_before, host_between);
    ASSERT_NOT_AFTER(host_between, host_after);
}

OCL_CASE(runtime_profiling, "Holds event times against each other and against the host's clock.")
{
    declare_each_command();
    OCL_UTEST("clock_rate", .run = clock_rate);
    OCL_UTEST("held_back", .run = held_back);
    OCL_UTEST("covers_the_work", .run = covers_the_work);
    OCL_UTEST("no_overlap", .run = in_order_without_overlap);
    OCL_UTEST("completion_time", .run = completion_time);
    OCL_UTEST("device_timer", .run = device_timer);
}
