/* Work-groups of a preferred shape, made smaller only for a kernel that cannot have them. */
#ifndef CLAFOUTIS_GROUPS_H
#define CLAFOUTIS_GROUPS_H

#include "utests/utest_helper.h"

/* The preferred size, halved until the current kernel allows it. */
size_t groups_fit(size_t preferred);

/* Sets `locals`, and rounds `globals` up to whole groups. In 1D, both heights are 1. */
void groups_cover(size_t width, size_t height, size_t group_width, size_t group_height);

#endif
