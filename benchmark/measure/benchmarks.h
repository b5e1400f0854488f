/* benchmark_run, for the cases that are linked in. */
#ifndef CLAFOUTIS_MEASURE_BENCHMARKS_H
#define CLAFOUTIS_MEASURE_BENCHMARKS_H

#include "session.h"

extern const struct runner benchmark_runner;

#endif
