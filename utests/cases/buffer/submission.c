#include "submission.h"

#include <pthread.h>
#include <semaphore.h>
#include <time.h>

/* Patience is counted in ticks, so a pause of the whole process uses up only one. */
enum { PATIENCE_TICKS = 100, TICK_NANOSECONDS = 50 * 1000 * 1000, SECOND = 1000 * 1000 * 1000 };

struct watchdog {
    cl_event gate;
    pthread_t thread;
    sem_t stop;
    bool running, opened_gate;
};

static const struct {
    const char *name;
    bool blocking, gated, with_event;
} ways[SUBMISSION_WAYS] = {
    {"blocking", .blocking = true},
    {"awaited by its event", .with_event = true},
    {"awaited by clFinish", .blocking = false},
    {"blocking, with an event", .blocking = true, .with_event = true},
    {"behind a user event", .gated = true, .with_event = true},
};

static void *watch(void *argument)
{
    struct watchdog *watchdog = argument;

    for (int tick = 0; tick < PATIENCE_TICKS; tick++) {
        struct timespec until;

        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + TICK_NANOSECONDS) / SECOND;
        until.tv_nsec = (until.tv_nsec + TICK_NANOSECONDS) % SECOND;
        if (sem_timedwait(&watchdog->stop, &until) == 0)
            return NULL;
    }
    watchdog->opened_gate = clSetUserEventStatus(watchdog->gate, CL_COMPLETE) == CL_SUCCESS;
    return NULL;
}

static void stop_watchdog(void *argument)
{
    struct watchdog *watchdog = argument;

    if (!watchdog->running)
        return;
    sem_post(&watchdog->stop);
    pthread_join(watchdog->thread, NULL);
    sem_destroy(&watchdog->stop);
    watchdog->running = false;
}

static struct watchdog *start_watchdog(void)
{
    struct watchdog *watchdog = ocl_alloc_zeroed(sizeof *watchdog);

    OCL_CREATE_USER_EVENT(watchdog->gate);
    sem_init(&watchdog->stop, 0, 0);
    OCL_ASSERT(pthread_create(&watchdog->thread, NULL, watch, watchdog) == 0);
    watchdog->running = true;
    ocl_defer(stop_watchdog, watchdog);
    return watchdog;
}

static void open_gate(struct watchdog *watchdog)
{
    stop_watchdog(watchdog);
    if (watchdog->opened_gate)
        OCL_FAIL("a call that should not block did not return until its wait list had completed");
    OCL_SET_USER_EVENT_STATUS(watchdog->gate, CL_COMPLETE);
}

struct submission submission_for(size_t turn)
{
    const size_t way = turn % SUBMISSION_WAYS;
    struct submission submission = {.name = ways[way].name, .blocking = ways[way].blocking};

    if (ways[way].with_event)
        submission.event = ocl_event();
    if (ways[way].gated) {
        submission.watchdog = start_watchdog();
        submission.gate = &submission.watchdog->gate;
    }
    return submission;
}

void await_submission(struct submission submission)
{
    if (submission.blocking)
        return;
    if (submission.gate)
        open_gate(submission.watchdog);
    if (submission.event)
        OCL_CALL(clWaitForEvents, 1, submission.event);
    else
        OCL_FINISH();
}

void assert_command_type(cl_event event, cl_command_type expected)
{
    cl_command_type type = 0;

    OCL_CALL(clWaitForEvents, 1, &event);
    OCL_CALL(clGetEventInfo, event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    if (type != expected)
        OCL_FAIL("the event's command type is 0x%X, expected 0x%X", type, expected);
}
