/* The platforms and devices that the ICD loader offers. Platforms stand in the order of the
 * `libraries` that --driver names, and otherwise in the loader's. */
#ifndef CLAFOUTIS_WORKER_INVENTORY_H
#define CLAFOUTIS_WORKER_INVENTORY_H

#include "messages.h"
#include "utests/api/opencl_headers.h"

/* It must be what loads the driver. The devices lack their `hardware`. */
struct inventory inventory_take(const struct set_up *set_up);
/* `index` is "P:D". Leaves the handles as they are if there is no such device. */
void inventory_find(const struct words *libraries, const char *index,
                    cl_platform_id *found_platform, cl_device_id *found_device);
/* NULL, or how the driver differs from the one in the set-up, to be freed. The handles may be NULL.
 */
char *inventory_difference(const struct set_up *set_up, cl_platform_id platform,
                           cl_device_id device);

#endif
