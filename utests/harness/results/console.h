/* What a runner prints while it runs. */
#ifndef CLAFOUTIS_RESULTS_CONSOLE_H
#define CLAFOUTIS_RESULTS_CONSOLE_H

#include "die.h"
#include "result.h"

#include <stdio.h>

/* `verbose` adds the output of cases that passed, and the messages of known faults. */
void console_open(FILE *out, size_t longest_name, bool verbose);
/* The stream, with the progress line cleared away. */
FILE *console_stream(void);
bool console_is_terminal(void);
/* One line that the next replaces. Only a terminal gets it. */
void console_progress(const char *format, ...) PRINTF_LIKE(1);
/* `device` tells several devices apart, or is NULL. */
void console_print_result(const struct result *result, const char *device);

#endif
