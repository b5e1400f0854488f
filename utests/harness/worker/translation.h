/* Makes SPIR-V for the device, from OpenCL C or from assembly. */
#ifndef CLAFOUTIS_WORKER_TRANSLATION_H
#define CLAFOUTIS_WORKER_TRANSLATION_H

#include "tools.h"

/* Through Clang and the Khronos translator. It skips if those, or SPIR-V, are missing. */
struct product translation_from_source(const char *source, const char *options);

#endif
