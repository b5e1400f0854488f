/* The platforms and devices that the ICD loader offers. */
#ifndef CLAFOUTIS_OCL_INVENTORY_H
#define CLAFOUTIS_OCL_INVENTORY_H

#include "utests/api/opencl_headers.h"

#include <jansson.h>
#include <stdbool.h>

/* {"platforms": [name], "devices": [as in a results file, without "hardware"]} */
json_t *inventory_take(void);
/* `index` is "P:D". */
bool inventory_find(const char *index, cl_platform_id *found_platform, cl_device_id *found_device);

#endif
