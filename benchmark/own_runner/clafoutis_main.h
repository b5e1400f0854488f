/* The entry points of the harness. Each runs the cases that are linked in, and returns the exit
 * status. */
#ifndef CLAFOUTIS_MAIN_H
#define CLAFOUTIS_MAIN_H

int clafoutis_utest_main(int argc, char **argv);
int clafoutis_benchmark_main(int argc, char **argv);
/* For clafoutis_add_runner, whose cases may be utests and benchmarks alike; each run is of one
 * kind. The lists of folders end in NULL. */
int clafoutis_main(int argc, char **argv, const char *const *kernels,
                   const char *const *expectations);
/* Before that: the folders of its CASES. */
void clafoutis_add_saved_cases(const char *const *folders);

#endif
