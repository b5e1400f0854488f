/* Choosing among a driver's devices, which are objects as in a results file. */
#ifndef CLAFOUTIS_RUNNER_DEVICE_CHOICE_H
#define CLAFOUTIS_RUNNER_DEVICE_CHOICE_H

#include <jansson.h>
#include <stdio.h>

const char *device_text(json_t *device, const char *key);
void devices_print(json_t *devices, FILE *out);
/* A new array of those that `spec` names; without one, CL_PLATFORM_INDEX, CL_DEVICE_INDEX and
 * CL_DEVICE_TYPE choose. Dies, listing the devices, if none fits. */
json_t *devices_choose(json_t *devices, const char *spec);
/* The one of `devices` that is most like another driver's `device`. */
json_t *devices_counterpart(json_t *devices, json_t *device);

#endif
