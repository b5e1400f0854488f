/* What the kernels that enqueue kernels share. */
#include "named_results.h"

#define ID ((int)get_global_id(0))
/* The first three arguments of enqueue_kernel, for a child of ITEMS work-items. */
#define AT_ONCE get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(ITEMS)
#define AFTER_PARENT get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(ITEMS)
