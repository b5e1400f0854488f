/* Clause: Profiling Operations on Memory Objects and Kernels. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"

/* In seconds, a host clock and a device clock may disagree by this share plus this slack. */
static const double rate_tolerance = 0.1, slack = 1e-3;
enum { GAP_MILLISECONDS = 40 };

/* Each stays where the driver wrote it, for a reproducer to find. */
struct times {
    const cl_ulong *queued, *submit, *start, *end;
};

static const cl_ulong *time_of(cl_event event, cl_profiling_info which)
{
    return ocl_answer_of_size(OCL_OF(PROFILE, event), which, sizeof(cl_ulong));
}

static void assert_not_after(const char *what, const cl_ulong *earlier, const cl_ulong *later)
{
    if (*earlier <= *later)
        return;
    ocl_give_evidence(NULL, &(struct ocl_evidence){later, sizeof *later, .least = earlier});
    ocl_fail("%s: %ju ns against %ju ns", what, (uintmax_t)*earlier, (uintmax_t)*later);
}
#define ASSERT_NOT_AFTER(earlier, later)                                                           \
    OCL_AT(assert_not_after(#earlier " is after " #later, earlier, later))

static struct times times_of(cl_event event)
{
    OCL_WAIT_FOR(event);
    const struct times times = {
        time_of(event, CL_PROFILING_COMMAND_QUEUED), time_of(event, CL_PROFILING_COMMAND_SUBMIT),
        time_of(event, CL_PROFILING_COMMAND_START), time_of(event, CL_PROFILING_COMMAND_END)};
    ASSERT_NOT_AFTER(times.queued, times.submit);
    ASSERT_NOT_AFTER(times.submit, times.start);
    ASSERT_NOT_AFTER(times.start, times.end);
    return times;
}

static void assert_span(const cl_ulong *from, const cl_ulong *to, double least, double most)
{
    const double span = 1e-9 * (double)(cl_long)(*to - *from);
    if (least > 2 * slack)
        ASSERT_NOT_AFTER(from, to);
    if (span < least * (1 - rate_tolerance) - slack || span > most * (1 + rate_tolerance) + slack)
        OCL_FAIL("%.9f s passed by the events (%ju to %ju ns), but %.6f to %.6f s by the host",
                 span, (uintmax_t)*from, (uintmax_t)*to, least, most);
}

static cl_event enqueue(struct ocl_command *command, cl_command_queue on, cl_event after)
{
    cl_event *done = ocl_event();
    OCL_CALL(ocl_enqueue, command, on, after ? 1 : 0, after ? &after : NULL, done);
    return *done;
}

static struct times times_of_a_copy(cl_command_queue on)
{
    ocl_sleep(1);
    const struct times times =
        times_of(enqueue(ocl_sample_command(CL_COMMAND_COPY_BUFFER), on, NULL));
    ocl_sleep(1);
    return times;
}

static cl_command_queue profiled_queue(void)
{
    return ocl_new_queue(ctx, CL_QUEUE_PROFILING_ENABLE);
}

/* A command's times lie between those of its neighbours, which shows one that has none. */
static void runtime_profiling(void)
{
    const struct ocl_command_kind *kind = ocl_axis_row("command");
    struct ocl_command *command = ocl_sample_command(kind->type);
    cl_command_queue profiled = profiled_queue();
    const struct times before = times_of_a_copy(profiled);
    OCL_CHECK("times") {
        const struct times times = times_of(enqueue(command, profiled, NULL));
        const struct times after = times_of_a_copy(profiled);
        OCL_CHECK("after_earlier")
            ASSERT_NOT_AFTER(before.queued, times.queued);
        OCL_CHECK("before_later")
            ASSERT_NOT_AFTER(times.end, after.end);
    }
}

/* Two launches with a known pause between them show that the clock counts nanoseconds. */
static void clock_rate(void)
{
    cl_command_queue profiled = profiled_queue();
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    OCL_WAIT_FOR(ocl_advance(sequence, profiled, 0, NULL));
    const double began = ocl_now();
    const struct times first = times_of(ocl_advance(sequence, profiled, 1, NULL));
    const double paused = ocl_now();
    ocl_sleep(GAP_MILLISECONDS);
    const double pause = ocl_now() - paused;
    const struct times second = times_of(ocl_advance(sequence, profiled, 2, NULL));
    const double whole = ocl_now() - began;
    OCL_CHECK("pause")
        assert_span(first.end, second.queued, pause, whole);
    OCL_CHECK("whole")
        assert_span(first.queued, second.end, pause, whole);
}

/* The time for which a command is held back comes between its queueing and its start. */
static void held_back(void)
{
    cl_command_queue profiled = profiled_queue();
    struct ocl_command *copy = ocl_sample_command(CL_COMMAND_COPY_BUFFER);
    cl_event gate = ocl_new_gate(ctx);
    const double began = ocl_now();
    cl_event done = enqueue(copy, profiled, gate);
    const double queued = ocl_now();
    ocl_sleep(GAP_MILLISECONDS);
    const double held = ocl_now() - queued;
    ocl_open_gate(gate);
    const struct times times = times_of(done);
    OCL_CHECK("wait")
        assert_span(times.queued, times.start, held, ocl_now() - began);
}

/* No processor does a chain of 4 dependent operations in under a fifth of a nanosecond. */
static void covers_the_work(void)
{
    const cl_uint rounds = 60000;
    OCL_CREATE_KERNEL_FROM_FILE("queueing", "churn");
    buf[0] = ocl_sample_buffer(ctx, 0);
    OCL_ARGS(buf[0], rounds);
    struct ocl_command launch = {CL_COMMAND_NDRANGE_KERNEL, .kernel = kernel,
                                 .region = {OCL_STATE_WORDS, 1}};
    const cl_ulong resolution = ocl_device_number(CL_DEVICE_PROFILING_TIMER_RESOLUTION);
    const double began = ocl_now();
    const struct times times = times_of(enqueue(&launch, profiled_queue(), NULL));
    OCL_CHECK("at_most")
        assert_span(times.start, times.end, 0, ocl_now() - began);
    OCL_CHECK("at_least") {
        if (*times.end - *times.start + resolution < rounds / 5)
            OCL_FAIL("%u dependent steps are said to take %ju ns", rounds,
                     (uintmax_t)(*times.end - *times.start));
    }
}

static void in_order_without_overlap(void)
{
    enum { LAUNCHES = 10 };
    cl_command_queue profiled = profiled_queue();
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    cl_event done[LAUNCHES];
    for (int i = 0; i < LAUNCHES; i++)
        done[i] = ocl_advance(sequence, profiled, i, NULL);
    struct times times[LAUNCHES];
    for (int i = 0; i < LAUNCHES; i++)
        times[i] = times_of(done[i]);
    OCL_CHECK("in_turn") {
        for (int i = 1; i < LAUNCHES; i++)
            ASSERT_NOT_AFTER(times[i - 1].end, times[i].start);
    }
}

static void completion_time(void)
{
    ocl_require_version(2, 0);
    cl_event done = ocl_advance(ocl_new_sequence(NULL), profiled_queue(), 1, NULL);
    const cl_ulong *end = times_of(done).end,
                   *complete = time_of(done, CL_PROFILING_COMMAND_COMPLETE);
    ASSERT_NOT_AFTER(end, complete);
}

/* Clause: Querying Devices, clGetDeviceAndHostTimer. */
static void device_timer(void)
{
    ocl_require_version(2, 1);
    if (!ocl_answer_number(OCL_OF(PLATFORM, platform), CL_PLATFORM_HOST_TIMER_RESOLUTION,
                           sizeof(cl_ulong)))
        ocl_skip("the platform does not synchronise device and host timers");
    cl_ulong device_before, device_after, host_before, host_between, host_after;
    OCL_CALL(clGetDeviceAndHostTimer, device, &device_before, &host_before);
    const struct times times = times_of_a_copy(profiled_queue());
    OCL_CALL(clGetHostTimer, device, &host_between);
    OCL_CALL(clGetDeviceAndHostTimer, device, &device_after, &host_after);
    OCL_CHECK("device") {
        ASSERT_NOT_AFTER(&device_before, times.queued);
        ASSERT_NOT_AFTER(times.end, &device_after);
    }
    OCL_CHECK("host") {
        ASSERT_NOT_AFTER(&host_before, &host_between);
        ASSERT_NOT_AFTER(&host_between, &host_after);
    }
}

OCL_CASE(runtime_profiling, "Holds event times against each other and against the host's clock.")
{
    OCL_AXIS(command, ocl_command_kinds)
        OCL_UTEST("{command}");
    OCL_UTEST("clock_rate", .run = clock_rate);
    OCL_UTEST("held_back", .run = held_back);
    OCL_UTEST("covers_the_work", .run = covers_the_work);
    OCL_UTEST("no_overlap", .run = in_order_without_overlap);
    OCL_UTEST("completion_time", .run = completion_time);
    OCL_UTEST("device_timer", .run = device_timer);
}

OCL_CLAUSE("Profiling Operations on Memory Objects and Kernels")
