/* Builds a program in the form that --via, or the running variant, asks for. */
#ifndef CLAFOUTIS_WORKER_PROGRAM_FORMS_H
#define CLAFOUTIS_WORKER_PROGRAM_FORMS_H

#include "utests/api/program.h"

/* How a build went. Unless a tool failed, it has set `program`. */
struct build {
    const char *call; /* the last that was made */
    cl_int status;
    const char *tool_failure;
};

enum ocl_form forms_current(void);
struct build forms_build_source(const char *source, const char *options);
struct build forms_build_module(struct ocl_module module, const char *options);

#endif
