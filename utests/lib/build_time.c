#include "build_time.h"

#include <sys/resource.h>

enum { SLOW_FACTOR = 20, PLAIN_BUILDS = 3 };

double ocl_cpu_seconds(void)
{
    static const int users[] = {RUSAGE_SELF, RUSAGE_CHILDREN};
    double seconds = 0;
    for (size_t i = 0; i < OCL_COUNT(users); i++) {
        struct rusage usage;
        OCL_ASSERT(getrusage(users[i], &usage) == 0);
        seconds += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    }
    return seconds;
}

/* By the slowest of the plain kernels. NaN if none could be launched. */
static double usual_seconds(const char *source, ocl_build_timer *timer, void *context)
{
    double usual = NAN;
    for (int number = 1; number <= PLAIN_BUILDS; number++) {
        const struct ocl_timed_build plain = timer(number, context);
        const double ratio = (double)strlen(source) / (double)strlen(plain.source);
        usual = fmax(usual, plain.seconds * fmax(ratio, 1));
    }
    return usual;
}

void(ocl_check_build_time)(struct ocl_timed_build first, double least_seconds,
                           ocl_build_timer *timer, void *context)
{
    if (!(first.seconds > least_seconds))
        return;
    OCL_CHECK("build_time") {
        const double usual = usual_seconds(first.source, timer, context);
        if (isnan(usual))
            ocl_skip("no plain kernel can be launched");
        /* A worker's first build also starts the compiler, and a driver may spin while a busy
         * device makes it wait. */
        const double allowed = fmax(least_seconds, SLOW_FACTOR * usual);
        const double seconds = first.seconds > allowed ? timer(0, context).seconds : first.seconds;
        OCL_ASSERTM(seconds <= allowed,
                    ocl_format("building and launching took %.1f s of CPU time, where this "
                               "driver's rate gives %.2f s for that much source\n%s",
                               seconds, usual, first.source));
    }
}
