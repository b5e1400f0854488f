/* Choosing among a driver's devices. */
#ifndef CLAFOUTIS_SUPERVISOR_DEVICE_CHOICE_H
#define CLAFOUTIS_SUPERVISOR_DEVICE_CHOICE_H

#include "about.h"

#include <stdio.h>

void devices_print(const struct devices *devices, FILE *out);
/* Copies of those that `spec` names; without one, CL_PLATFORM_INDEX, CL_DEVICE_INDEX and
 * CL_DEVICE_TYPE choose. Dies, listing the devices, if none fits. */
struct devices devices_choose(const struct devices *devices, const char *spec);
/* The one of `devices` that is most like another driver's `device`. */
const struct device *devices_counterpart(const struct devices *devices,
                                         const struct device *device);

#endif
