/* A driver that loses a feature, or describes itself carelessly. */
#include "fault.h"

#include <stdio.h>
#include <string.h>

FAULT(images_lost);
FAULT(size_half_written);  /* only the low 32 bits of CL_DEVICE_MAX_MEM_ALLOC_SIZE */
FAULT(groups_4_by_2);      /* legal: the sides of a group have lower limits than the whole */
FAULT(own_memory);         /* legal: a card that shares no memory with the host */
FAULT_WITH_VALUE(release); /* the driver calls itself "VALUE-pre" */

static cl_icd_dispatch real;
static const size_t sides[] = {4, 2, 1};

static cl_int describe_device(cl_device_id device, cl_device_info query, ANSWER_PARAMETERS)
{
    if (images_lost.on && query == CL_DEVICE_IMAGE_SUPPORT)
        return answer_with(&(cl_bool){CL_FALSE}, sizeof(cl_bool), ANSWER);
    if (groups_4_by_2.on && query == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        return answer_with(sides, sizeof sides, ANSWER);
    if (own_memory.on && query == CL_DEVICE_TYPE)
        return answer_with(&(cl_device_type){CL_DEVICE_TYPE_GPU}, sizeof(cl_device_type), ANSWER);
    if (own_memory.on && query == CL_DEVICE_HOST_UNIFIED_MEMORY)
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

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local,
                     EVENT_PARAMETERS)
{
    for (cl_uint d = 0; local && d < dimensions && d < 3; d++)
        if (local[d] > sides[d])
            return CL_INVALID_WORK_ITEM_SIZE;
    return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, EVENTS);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clGetDeviceInfo = describe_device;
    if (groups_4_by_2.on)
        table->clEnqueueNDRangeKernel = launch;
}
