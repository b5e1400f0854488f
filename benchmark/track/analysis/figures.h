/* What the commands need to know of a run's results and devices, however sparse its file. */
#ifndef CLAFOUTIS_TRACK_FIGURES_H
#define CLAFOUTIS_TRACK_FIGURES_H

#include "lookup.h"
#include "run.h"
#include "table.h"

/* Reads a results file, and joins the repeats of each name on each device into one result: the
 * worst status, the median figure and all the samples. */
struct run run_read_distinct(const char *path);

/* A key, to be freed, that is unique within such a run. */
char *result_key(const char *name, size_t device);
/* Gives each key the index of its result. To be freed. */
struct lookup run_index(const struct run *run);
/* NULL if the index lacks it. */
struct result *run_find(const struct run *run, const struct lookup *index, const char *name,
                        size_t device);

/* Says that the run ended early, and why; to be freed. NULL if it did not. */
char *run_early_end(const struct run *run);
void run_warn_if_incomplete(const struct run *run, const char *path);

/* At least 1: results that name no device share an unknown one. */
size_t run_device_count(const struct run *run);
/* The name that lasts across driver releases. */
const char *run_hardware(const struct run *run, size_t device);
/* The same, to be freed, with " #2" after the second of two like devices under one platform. */
char *run_device_label(const struct run *run, size_t device);

/* Seconds an iteration, or the reciprocal of a rate that comes with no time. */
double result_cost(const struct result *result);
bool result_cost_is_time(const struct result *result);
/* A quantile of each process's samples on the same scale, to be freed. Without samples, the one
 * cost. */
double *result_process_costs(const struct result *result, double share, size_t *count);
/* The figure that a cost on value_cost's scale stands for. */
double cost_value(double cost, const char *unit);

#endif
