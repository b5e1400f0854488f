/* Judges whether a build took far longer than its size warrants. */
#ifndef CLAFOUTIS_LIB_BUILD_TIME_H
#define CLAFOUTIS_LIB_BUILD_TIME_H

#include "utests/utest_helper.h"

/* Of the worker, and of the tools that the driver has run. Waiting for a core adds nothing. */
double ocl_cpu_seconds(void);

struct ocl_timed_build {
    const char *source;
    double seconds; /* of CPU time; NaN if the kernel could not be launched */
};

/* Builds a kernel past the driver's cache: for 0 the one under test, and else a plain one. */
typedef struct ocl_timed_build ocl_build_timer(int plain_number, void *context);

/* If `first` took more than `least_seconds`, adds the check "build_time". That fails if a second
 * build is as slow, and takes 20 times what plain kernels do for as much source. */
void ocl_check_build_time(struct ocl_timed_build first, double least_seconds,
                          ocl_build_timer *timer, void *context);

#define ocl_check_build_time(...) OCL_AT(ocl_check_build_time(__VA_ARGS__))

#endif
