/* SPIR-V from OpenCL C, for a case that keeps the translation apart from the build. */
#ifndef CLAFOUTIS_API_SPIRV_TRANSLATION_H
#define CLAFOUTIS_API_SPIRV_TRANSLATION_H

#include "program.h"

/* The module that --via spirv would build. It skips where the device takes no SPIR-V, or the tools
 * are missing or fail. */
struct ocl_module ocl_compile_spirv(const char *source, const char *options);

#endif
