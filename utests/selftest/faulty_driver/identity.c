/* Which devices there are, and what they are called. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

FAULT(no_devices);
FAULT(two_devices); /* over PoCL only */
FAULT(garbage_names);

static const char garbage[] =
    " <script>alert(1)</script> &amp; ]]> \"double\" 'single', `a|b` $(c) %s"
    " \\ \t\r\n\001\033[31m \xc3\xa9 \xff\xfe\xc3";

static cl_icd_dispatch real;

static cl_int list_devices(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                           cl_device_id *devices, cl_uint *count)
{
    if (!no_devices.on)
        return real.clGetDeviceIDs(platform, type, capacity, devices, count);
    if (count)
        *count = 0;
    return CL_DEVICE_NOT_FOUND;
}

/* The real text stays in front, so that a version can still be read. */
static cl_int answer_with_garbage(const char *text, ANSWER_PARAMETERS)
{
    char whole[1024 + sizeof garbage];
    stpcpy(stpcpy(whole, text), garbage);
    return answer_with(whole, strlen(whole) + 1, ANSWER);
}

static cl_int describe_platform(cl_platform_id platform, cl_platform_info query, ANSWER_PARAMETERS)
{
    char text[1024];
    if ((query == CL_PLATFORM_NAME || query == CL_PLATFORM_VENDOR ||
         query == CL_PLATFORM_VERSION) &&
        real.clGetPlatformInfo(platform, query, sizeof text, text, NULL) == CL_SUCCESS)
        return answer_with_garbage(text, ANSWER);
    return real.clGetPlatformInfo(platform, query, ANSWER);
}

static cl_int describe_device(cl_device_id device, cl_device_info query, ANSWER_PARAMETERS)
{
    char text[1024];
    if ((query == CL_DEVICE_NAME || query == CL_DEVICE_VENDOR || query == CL_DEVICE_VERSION ||
         query == CL_DRIVER_VERSION) &&
        real.clGetDeviceInfo(device, query, sizeof text, text, NULL) == CL_SUCCESS)
        return answer_with_garbage(text, ANSWER);
    return real.clGetDeviceInfo(device, query, ANSWER);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clGetDeviceIDs = list_devices;
    if (two_devices.on)
        setenv("POCL_DEVICES", "pthread basic", true);
    if (garbage_names.on) {
        table->clGetPlatformInfo = describe_platform;
        table->clGetDeviceInfo = describe_device;
    }
}
