/* Timing. benchmark_run measures these blocks by the host's clock; utest_run runs each once.
 * Leave a block only by its end, a failure or a skip. */
#ifndef CLAFOUTIS_API_MEASURE_H
#define CLAFOUTIS_API_MEASURE_H

#include "check.h"

/* What one iteration does. The figure is the first of `flops`, `operations`, `items` and `bytes`
 * that is set, per second; with none of them it is a time. */
struct ocl_work {
    double bytes;       /* GB/s; a second figure beside any of the others */
    double flops;       /* GFLOP/s */
    double operations;  /* GOP/s */
    double items;       /* Mitem/s */
    double traffic;     /* bytes read plus written, for the share of a ceiling, if not `bytes` */
    const char *counts; /* what those numbers count, or what the time covers, in words */
    bool as_time;       /* the figure is a time, whatever is set above */
};

void ocl_measure_begin(const struct ocl_work *work);
bool ocl_measure_next(void);

/* Repeats the block in batches, each timed up to a clFinish of `queue`. Once in a case. */
#ifdef __cplusplus
#define OCL_MEASURE(...)                                                                           \
    for (const ocl_work ocl_declared = {__VA_ARGS__},                                              \
                        *ocl_begun = (OCL_AT(ocl_measure_begin(&ocl_declared)), &ocl_declared);    \
         ocl_begun && ocl_measure_next();)
#else
#define OCL_MEASURE(...)                                                                           \
    for (OCL_AT(ocl_measure_begin(&(const struct ocl_work){__VA_ARGS__})); ocl_measure_next();)
#endif

bool ocl_phase_begin(const char *name);
bool ocl_phase_end(void);

/* Times the block, up to a clFinish of `queue`, as the result "case/variant.name". Outside
 * OCL_MEASURE it gives one sample a process. Phases do not nest. */
#define OCL_PHASE(name)                                                                            \
    for (bool ocl_open = OCL_AT(ocl_phase_begin(name)); ocl_open; ocl_open = ocl_phase_end())
/* Inside OCL_MEASURE: leaves the block out of the time. */
#define OCL_UNTIMED() OCL_PHASE(NULL)

/* How often OCL_MEASURE's block has run, for checking work that accumulates. */
size_t ocl_iterations(void);
/* How long this worker took to load the driver, find its device and create `ctx`. */
double ocl_start_up_seconds(void);
/* False under utest_run. */
bool ocl_is_benchmark(void);

/* Skips the variant if its estimate for one iteration is over 30 s, unless it was named exactly. */
void ocl_require_iteration_time(double estimated_seconds);

/* Records a fact in the result, such as the vector width in use. */
void ocl_note(const char *key, const char *format, ...) OCL_PRINTF(2);

/* For a case that times itself, in place of OCL_MEASURE. Lower is better if the unit is a time. */
void ocl_report_figure(double value, const char *unit);

#endif
