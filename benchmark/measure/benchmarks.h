#ifndef CLAFOUTIS_MEASURE_BENCHMARKS_H
#define CLAFOUTIS_MEASURE_BENCHMARKS_H

/* benchmark_run, for the cases that are linked in. Returns the exit status. */
int benchmark_main(int argc, char **argv);

#endif
