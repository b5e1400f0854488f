/* Finding what a kernel's pointer points to, where its case does not say. */
#ifndef CLAFOUTIS_REPLAY_ARGUMENT_TYPES_H
#define CLAFOUTIS_REPLAY_ARGUMENT_TYPES_H

#include "saved_launch.h"

/* Empty if it cannot be told. The first call may cost two builds. It lasts until the next call. */
const struct element_layout *argument_layout(const struct saved_launch *launch, cl_uint index);

#endif
