#include "inventory.h"

#include "result.h"
#include "text.h"

#include <stdlib.h>

enum { MAX_PLATFORMS = 64, MAX_DEVICES = 256, MAX_TEXT = 4096 };

static cl_uint list_platforms(cl_platform_id platforms[MAX_PLATFORMS])
{
    cl_uint count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        return 0;
    return count < MAX_PLATFORMS ? count : MAX_PLATFORMS;
}

static cl_uint list_devices(cl_platform_id platform, cl_device_id devices[MAX_DEVICES])
{
    cl_uint count = 0;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, &count) != CL_SUCCESS)
        return 0;
    return count < MAX_DEVICES ? count : MAX_DEVICES;
}

static json_t *platform_text(cl_platform_id platform, cl_platform_info query)
{
    char text[MAX_TEXT + 1] = "";
    clGetPlatformInfo(platform, query, MAX_TEXT, text, NULL);
    return json_printable(text_trim(text));
}

static json_t *device_text(cl_device_id device, cl_device_info query)
{
    char text[MAX_TEXT + 1] = "";
    clGetDeviceInfo(device, query, MAX_TEXT, text, NULL);
    return json_printable(text_trim(text));
}

static const char *type_name(cl_device_id device)
{
    cl_device_type type = 0;
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    if (type & CL_DEVICE_TYPE_CPU)
        return "cpu";
    if (type & CL_DEVICE_TYPE_GPU)
        return "gpu";
    return type & CL_DEVICE_TYPE_ACCELERATOR ? "accelerator" : "custom";
}

static json_t *describe(cl_platform_id platform, cl_device_id device)
{
    cl_uint units = 0;
    cl_ulong memory = 0;
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
    json_t *about = json_object();
    json_object_set_new(about, "name", device_text(device, CL_DEVICE_NAME));
    json_object_set_new(about, "type", json_string(type_name(device)));
    json_object_set_new(about, "vendor", device_text(device, CL_DEVICE_VENDOR));
    json_object_set_new(about, "version", device_text(device, CL_DEVICE_VERSION));
    json_object_set_new(about, "driver_version", device_text(device, CL_DRIVER_VERSION));
    json_object_set_new(about, "platform", platform_text(platform, CL_PLATFORM_NAME));
    json_object_set_new(about, "platform_version", platform_text(platform, CL_PLATFORM_VERSION));
    json_object_set_new(about, "compute_units", json_integer(units));
    json_object_set_new(about, "memory", json_integer((json_int_t)memory));
    return about;
}

json_t *inventory_take(void)
{
    json_t *names = json_array(), *described = json_array();
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_device_id devices[MAX_DEVICES];
    const cl_uint platform_count = list_platforms(platforms);
    for (cl_uint p = 0; p < platform_count; p++) {
        json_array_append_new(names, platform_text(platforms[p], CL_PLATFORM_NAME));
        const cl_uint device_count = list_devices(platforms[p], devices);
        for (cl_uint d = 0; d < device_count; d++) {
            json_t *about = describe(platforms[p], devices[d]);
            json_object_set_new(about, "index", json_sprintf("%u:%u", p, d));
            json_array_append_new(described, about);
        }
    }
    return json_pack("{so so}", "platforms", names, "devices", described);
}

bool inventory_find(const char *index, cl_platform_id *found_platform, cl_device_id *found_device)
{
    char *colon;
    const unsigned long p = strtoul(index, &colon, 10), d = strtoul(colon + 1, NULL, 10);
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_device_id devices[MAX_DEVICES];
    if (p >= list_platforms(platforms) || d >= list_devices(platforms[p], devices))
        return false;
    *found_platform = platforms[p];
    *found_device = devices[d];
    return true;
}
