/* The supervisor's signals. */
#ifndef CLAFOUTIS_SUPERVISOR_SIGNALS_H
#define CLAFOUTIS_SUPERVISOR_SIGNALS_H

#include <stdbool.h>

void signals_install(void);
/* Becomes readable when a child ends or the run is interrupted. */
int signals_descriptor(void);
void signals_drain(void);
/* Monotonic seconds, less those for which this process was stopped, as by Ctrl-Z. */
double signals_clock(void);
/* Ctrl-C, SIGTERM, SIGHUP or a closed pipe. */
bool signals_interrupted(void);
/* Ends the program by that signal, so that a calling shell stops too. */
void signals_pass_on(void);

#endif
