/* The files that a run writes: --json, --junit and --write-expectations. */
#ifndef CLAFOUTIS_SUPERVISOR_OUTPUTS_H
#define CLAFOUTIS_SUPERVISOR_OUTPUTS_H

#include "options.h"
#include "run.h"

/* Dies unless each can be written, and is neither an input nor another output. */
void outputs_check(const struct options *options);
bool outputs_use_stdout(const struct options *options);
/* False if any could not be written, which does not keep the others from it. */
bool outputs_write(const struct options *options, const struct run *run);

#endif
