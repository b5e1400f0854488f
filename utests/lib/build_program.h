/* A kernel of any length, for timing the compiler: "stages" steps that each scramble every
 * work-item's number. The salt is a constant in the code, so each one makes a new program. */
#ifndef CLAFOUTIS_LIB_BUILD_PROGRAM_H
#define CLAFOUTIS_LIB_BUILD_PROGRAM_H

#include "utests/utest_helper.h"

/* A small, a large and a barrier-heavy program, as variants of the case. */
void ocl_declare_stages(void);
/* The same as slow variants that are built from SPIR-V. Making the module is not timed. */
void ocl_declare_spirv_stages(void);
/* Returns the running variant's source, and makes its output. */
const char *ocl_prepare_stages(void);
/* The phases "build" and "first_launch". Many drivers generate code at that launch, so the build
 * alone would miss most of the compiler. */
void ocl_build_and_launch_stages(const char *source, cl_uint salt);
void ocl_assert_stages(cl_uint salt);
#define ocl_assert_stages(salt) OCL_AT(ocl_assert_stages(salt))

#endif
