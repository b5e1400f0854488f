#include "utests/lib/watched_call.h"

#include "utests/api/hang.h"
#include "utests/lib/queueing.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

struct watch {
    struct ocl_watched_call watched;
    pthread_t caller;
    atomic_bool has_begun, has_returned;
};

static int64_t nanoseconds_of_work(pthread_t thread)
{
    clockid_t clock;
    struct timespec used = {0};
    if (pthread_getcpuclockid(thread, &clock) == 0)
        clock_gettime(clock, &used);
    return used.tv_sec * INT64_C(1000000000) + used.tv_nsec;
}

static void *keep_watch(void *argument)
{
    struct watch *watch = argument;
    while (!watch->has_begun)
        ocl_sleep(1);
    if (watch->watched.meanwhile)
        watch->watched.meanwhile(watch->watched.argument);
    for (int idle_polls = 0; !watch->has_returned;) {
        if (idle_polls == watch->watched.patience_milliseconds)
            ocl_report_hang();
        const int64_t before = nanoseconds_of_work(watch->caller);
        ocl_sleep(1);
        idle_polls += nanoseconds_of_work(watch->caller) == before;
    }
    return NULL;
}

cl_int ocl_call_watched(struct ocl_watched_call watched)
{
    struct watch watch = {watched, .caller = pthread_self()};
    pthread_t watcher;
    OCL_ASSERT(pthread_create(&watcher, NULL, keep_watch, &watch) == 0);
    watch.has_begun = true;
    const cl_int status = watched.call(watched.argument);
    watch.has_returned = true;
    pthread_join(watcher, NULL);
    return status;
}
