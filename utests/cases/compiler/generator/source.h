#ifndef CLAFOUTIS_GENERATOR_SOURCE_H
#define CLAFOUTIS_GENERATOR_SOURCE_H

#include "script.h"

/* The script as the OpenCL C kernel `generated`, freed when the case ends. */
const char *script_source(const struct script *script);

#endif
