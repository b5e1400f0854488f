/* Running each job once, as a test, on -j workers. */
#ifndef CLAFOUTIS_RUNNER_SUPERVISOR_H
#define CLAFOUTIS_RUNNER_SUPERVISOR_H

/* utest_run, for the cases that are linked in. Returns the exit status. */
int utest_main(int argc, char **argv);

#endif
