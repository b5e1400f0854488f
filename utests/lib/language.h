/* The parts of OpenCL C 2.0 that OpenCL C 3.0 made optional. A 2.x device has them all. */
#ifndef CLAFOUTIS_LIB_LANGUAGE_H
#define CLAFOUTIS_LIB_LANGUAGE_H

#include "utests/utest_helper.h"

/* `feature` is the name that OpenCL C 3.0 gives it, such as "__opencl_c_pipes". */
bool ocl_has_language_2_feature(const char *feature);
/* Skips without it, and returns the build option of the language that has it. */
const char *ocl_require_language_2_feature(const char *feature);

/* Whether kernels have sub-groups, by the feature or by the extension. */
bool ocl_has_sub_group_functions(void);

/* The lines that enable each of the space-separated extensions that the device has. */
const char *ocl_extension_pragmas(const char *extensions);

#endif
