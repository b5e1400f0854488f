#include "inventory.h"

#include "driver_files.h"
#include "files.h"
#include "offers.h"
#include "text.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLATFORMS = 64, MAX_DEVICES = 256, MAX_TEXT = 4096 };

static char *platform_text(cl_platform_id platform, cl_platform_info query)
{
    char text[MAX_TEXT + 1] = "";
    clGetPlatformInfo(platform, query, MAX_TEXT, text, NULL);
    return text_printable(text_trim(text), strlen(text_trim(text)));
}

static struct link_map *library_at(const void *address)
{
    Dl_info symbol;
    struct link_map *library;
    return dladdr1(address, &symbol, (void **)&library, RTLD_DL_LINKMAP) ? library : NULL;
}

/* A platform of the ICD loader begins with a pointer to its driver's table of functions, in which
 * clGetPlatformInfo is second. Without a loader, the library that this program calls is the driver.
 */
static const char *library_of_functions(cl_platform_id platform)
{
    char suffix[MAX_TEXT];
    const bool has_table = clGetPlatformInfo(platform, CL_PLATFORM_ICD_SUFFIX_KHR, sizeof suffix,
                                             suffix, NULL) == CL_SUCCESS;
    const struct link_map *library = has_table
                                         ? library_at((*(void ***)platform)[1])
                                         : library_at(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"));
    return library ? library->l_name : "";
}

/* A driver that wraps another may hand out the other's platform. If it is the only one that was
 * named, it is still the one to show. */
static const char *library_of(const struct words *libraries, cl_platform_id platform)
{
    const struct link_map *only =
        libraries->count == 1 ? driver_files_find(libraries->items[0]) : NULL;
    return only ? only->l_name : library_of_functions(platform);
}

static size_t place_among(const struct words *libraries, cl_platform_id platform)
{
    for (size_t i = 0; i < libraries->count; i++) {
        const struct link_map *library = driver_files_find(libraries->items[i]);
        if (library && text_equal(library->l_name, library_of_functions(platform)))
            return i;
    }
    return libraries->count;
}

/* A loader reads its folder in the file system's order, and may sort what it finds. */
static cl_uint list_platforms(const struct words *libraries,
                              cl_platform_id platforms[MAX_PLATFORMS])
{
    cl_uint count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        return 0;
    count = count < MAX_PLATFORMS ? count : MAX_PLATFORMS;
    for (cl_uint sorted = 1; sorted < count; sorted++)
        for (cl_uint i = sorted;
             i && place_among(libraries, platforms[i]) < place_among(libraries, platforms[i - 1]);
             i--) {
            cl_platform_id earlier = platforms[i - 1];
            platforms[i - 1] = platforms[i];
            platforms[i] = earlier;
        }
    return count;
}

static cl_uint list_devices(cl_platform_id platform, cl_device_id devices[MAX_DEVICES])
{
    cl_uint count = 0;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, &count) != CL_SUCCESS)
        return 0;
    return count < MAX_DEVICES ? count : MAX_DEVICES;
}

static char *device_text(cl_device_id device, cl_device_info query)
{
    char text[MAX_TEXT + 1] = "";
    clGetDeviceInfo(device, query, MAX_TEXT, text, NULL);
    return text_printable(text_trim(text), strlen(text_trim(text)));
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

static struct device describe(const struct words *libraries, cl_platform_id platform,
                              cl_device_id device)
{
    cl_uint units = 0;
    cl_ulong memory = 0;
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
    const char *library = library_of(libraries, platform);
    return (struct device){.name = device_text(device, CL_DEVICE_NAME),
                           .type = text_copy(type_name(device)),
                           .vendor = device_text(device, CL_DEVICE_VENDOR),
                           .version = device_text(device, CL_DEVICE_VERSION),
                           .driver_version = device_text(device, CL_DRIVER_VERSION),
                           .platform = platform_text(platform, CL_PLATFORM_NAME),
                           .platform_version = platform_text(platform, CL_PLATFORM_VERSION),
                           .compute_units = units,
                           .memory = memory,
                           .library = text_printable(library, strlen(library))};
}

/* The ICD loader passes over a broken driver in silence. */
static struct words load_errors(const struct words *libraries)
{
    struct words errors = {0};
    for (size_t i = 0; i < libraries->count; i++) {
        void *handle = dlopen(libraries->items[i], RTLD_LAZY);
        if (!handle)
            words_add(&errors, dlerror());
        else if (!dlsym(handle, "clGetExtensionFunctionAddress") &&
                 !dlsym(handle, "clIcdGetPlatformIDsKHR"))
            APPEND(errors.items, errors.count,
                   text_format("%s is a library, but not an OpenCL driver", libraries->items[i]));
    }
    return errors;
}

struct inventory inventory_take(const struct set_up *set_up)
{
    struct inventory inventory = {0};
    struct words before = driver_files_loaded();
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_device_id devices[MAX_DEVICES];
    const cl_uint platform_count = list_platforms(&set_up->libraries, platforms);
    for (cl_uint p = 0; p < platform_count; p++) {
        APPEND(inventory.platforms.items, inventory.platforms.count,
               platform_text(platforms[p], CL_PLATFORM_NAME));
        const cl_uint device_count = list_devices(platforms[p], devices);
        for (cl_uint d = 0; d < device_count; d++) {
            struct device device = describe(&set_up->libraries, platforms[p], devices[d]);
            device.index = text_format("%u:%u", p, d);
            device.offers = offers_of(devices[d]);
            APPEND(inventory.devices.items, inventory.devices.count, device);
        }
    }
    driver_files_survey(&before, set_up->wants_code_hash, &inventory);
    words_free(&before);
    inventory.load_errors = load_errors(&set_up->libraries);
    return inventory;
}

void inventory_find(const struct words *libraries, const char *index,
                    cl_platform_id *found_platform, cl_device_id *found_device)
{
    char *colon;
    const unsigned long p = strtoul(index, &colon, 10), d = strtoul(colon + 1, NULL, 10);
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_device_id devices[MAX_DEVICES];
    if (p < list_platforms(libraries, platforms) && d < list_devices(platforms[p], devices)) {
        *found_platform = platforms[p];
        *found_device = devices[d];
    }
}

static char *changed_file(const struct named_texts *files)
{
    char *difference = NULL;
    for (size_t i = 0; i < files->count && !difference; i++) {
        const struct named_text *file = &files->items[i];
        char *stamp = file_stamp(file->name);
        /* A name that is not UTF-8 has come here in its printable form. */
        if (!text_equal(stamp, file->text) && !strstr(file->name, "\\x"))
            difference = text_format("%s was removed or replaced during the run", file->name);
        free(stamp);
    }
    return difference;
}

char *inventory_difference(const struct set_up *set_up, cl_platform_id platform,
                           cl_device_id device)
{
    char *difference = changed_file(&set_up->files);
    if (difference || !device)
        return difference;
    const struct device *named = &set_up->device;
    struct device found = describe(&set_up->libraries, platform, device);
    if (!text_equal(found.library, named->library) || !text_equal(found.name, named->name) ||
        !text_equal(found.driver_version, named->driver_version))
        difference = text_format("device %s was %s %s from %s, but is now %s %s from %s",
                                 named->index, named->name, named->driver_version, named->library,
                                 found.name, found.driver_version, found.library);
    codec_free(&device_shape, &found);
    return difference;
}
