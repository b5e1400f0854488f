/* Runs the program that is being captured. */
#ifndef CLAFOUTIS_CAPTURE_RUNNING_H
#define CLAFOUTIS_CAPTURE_RUNNING_H

/* Returns as waitpid does, or -1. A signal from the terminal reaches the program by itself; any
 * other is passed on. A second Ctrl-C kills it, since Python, for one, waits for a driver that
 * hangs. */
int run_program(char **command, double timeout);

#endif
