/* Work-groups of a preferred shape, made smaller only for a kernel that cannot have them. */
#ifndef CLAFOUTIS_LIB_GROUPS_H
#define CLAFOUTIS_LIB_GROUPS_H

#include "utests/utest_helper.h"

/* The preferred size, halved until `kernel` and the device allow it in one dimension. */
size_t ocl_fit_group(size_t preferred);
/* Sets `locals`, and rounds `globals` up to whole groups. In 1D, both heights are 1. */
void ocl_cover(size_t width, size_t height, size_t group_width, size_t group_height);

#define ocl_fit_group(...) OCL_AT(ocl_fit_group(__VA_ARGS__))
#define ocl_cover(...) OCL_AT(ocl_cover(__VA_ARGS__))

#endif
