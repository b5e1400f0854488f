/* Runs the programs that make SPIR-V. What goes wrong in them is never the driver's fault. */
#ifndef CLAFOUTIS_WORKER_TOOLS_H
#define CLAFOUTIS_WORKER_TOOLS_H

#include "utests/api/program.h"

/* A tool's input or output. It lasts until the case ends. */
struct product {
    struct ocl_module module;
    const char *failure; /* NULL, or which tool failed and what it printed */
};

bool tools_have(const char *name);
/* `command` ends with NULL. The tool reads `input` as its standard input, and `second_input` as the
 * file SECOND_INPUT. An input that is a failure is passed on. */
struct product tools_run(const char *const *command, struct product input,
                         const char *second_input);
#define SECOND_INPUT "/proc/self/fd/3"

#endif
