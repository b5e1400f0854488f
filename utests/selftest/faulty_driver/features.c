/* A driver that loses a feature, or describes itself carelessly. */
#include "fault.h"

#include <stdio.h>
#include <string.h>

FAULT(images_lost);
FAULT(size_half_written);  /* only the low 32 bits of CL_DEVICE_MAX_MEM_ALLOC_SIZE */
FAULT_WITH_VALUE(release); /* the driver calls itself "VALUE-pre" */

static cl_icd_dispatch real;

static cl_int describe_device(cl_device_id device, cl_device_info query, ANSWER_PARAMETERS)
{
    if (images_lost.on && query == CL_DEVICE_IMAGE_SUPPORT)
        return answer_with(&(cl_bool){CL_FALSE}, sizeof(cl_bool), ANSWER);
    if (release.on && query == CL_DRIVER_VERSION) {
        char version[64];
        snprintf(version, sizeof version, "%.1f-pre", release.value);
        return answer_with(version, strlen(version) + 1, ANSWER);
    }
    if (!size_half_written.on || query != CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        return real.clGetDeviceInfo(device, query, ANSWER);
    if (answer_size)
        *answer_size = sizeof(cl_ulong);
    return answer_with(&(cl_uint){1 << 30}, sizeof(cl_uint), capacity, answer, NULL);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clGetDeviceInfo = describe_device;
}
