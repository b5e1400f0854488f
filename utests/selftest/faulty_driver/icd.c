/* The entry points for the ICD loader. FAULTY_DRIVER_REAL names the library to forward to, and
 * FAULTY_DRIVER the faults: "none", or a list such as "false_times,slowdown=0.05". */
#include "fault.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef FAULTY_DRIVER_DEFAULT
#define FAULTY_DRIVER_DEFAULT "none"
#endif
#define EXPORTED __attribute__((visibility("default")))

static struct fault *faults;
static cl_platform_id real_platform;

void register_fault(struct fault *fault)
{
    fault->next = faults;
    faults = fault;
}

static bool refuse(const char *problem, const char *subject)
{
    fprintf(stderr, "faulty driver: %s: %s\n", problem, subject);
    return false;
}

static const char *setting(const char *variable, const char *otherwise)
{
    const char *value = getenv(variable);
    return value ? value : otherwise;
}

static bool choose_fault(char *item)
{
    const char *name = strsep(&item, "=");
    struct fault *fault = faults;
    while (fault && strcmp(fault->name, name) != 0)
        fault = fault->next;
    if (!fault)
        return refuse("no such fault", name);
    if (fault->takes_value != (item != NULL))
        return refuse(item ? "this fault takes no value" : "this fault needs a value", name);
    if (item) {
        char *end;
        fault->value = strtod(item, &end);
        if (end == item || *end || !(fault->value >= 0))
            return refuse("not a number of 0 or more", item);
    }
    fault->on = true;
    return true;
}

static bool choose_faults(void)
{
    char *list = strdup(setting("FAULTY_DRIVER", FAULTY_DRIVER_DEFAULT)), *rest;
    bool understood = true;
    for (char *item = strtok_r(list, ", ", &rest); item; item = strtok_r(NULL, ", ", &rest))
        understood &= strcmp(item, "none") == 0 || choose_fault(item);
    free(list);
    return understood;
}

static bool load_real_driver(void)
{
    const char *path = setting("FAULTY_DRIVER_REAL", "libpocl.so.2");
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return refuse("cannot load the real driver", dlerror());
    void *(*find)(const char *) = dlsym(library, "clGetExtensionFunctionAddress");
    clIcdGetPlatformIDsKHR_fn list = find ? find("clIcdGetPlatformIDsKHR") : NULL;
    if (!list || list(1, &real_platform, NULL) != CL_SUCCESS)
        return refuse("the real driver has no platform", path);
    return true;
}

/* Every object of a driver starts with a pointer to its one dispatch table. */
static cl_icd_dispatch *real_table(void)
{
    return *(cl_icd_dispatch **)real_platform;
}

static bool layer_is_installed_before(const struct fault *fault)
{
    for (const struct fault *earlier = faults; earlier != fault; earlier = earlier->next)
        if (earlier->on && earlier->install == fault->install)
            return true;
    return false;
}

static bool install_layers(void)
{
    cl_icd_dispatch *table = real_table();
    const size_t into_page = (uintptr_t)table % sysconf(_SC_PAGESIZE);
    if (mprotect((char *)table - into_page, into_page + sizeof *table, PROT_READ | PROT_WRITE))
        return refuse("cannot change", "the real driver's dispatch table");
    for (const struct fault *fault = faults; fault; fault = fault->next)
        if (fault->on && !layer_is_installed_before(fault))
            fault->install(table);
    return true;
}

/* The loader makes its first call from one thread. */
static bool is_ready(void)
{
    static bool tried, ready;
    if (!tried)
        ready = choose_faults() && load_real_driver() && install_layers();
    tried = true;
    return ready;
}

static cl_int list_platforms(cl_uint capacity, cl_platform_id *platforms, cl_uint *count)
{
    if (count)
        *count = is_ready();
    if (!is_ready())
        return CL_PLATFORM_NOT_FOUND_KHR;
    if (capacity && platforms)
        platforms[0] = real_platform;
    return CL_SUCCESS;
}

static cl_int describe_platform(cl_platform_id platform, cl_platform_info query, ANSWER_PARAMETERS)
{
    return real_table()->clGetPlatformInfo(platform, query, ANSWER);
}

EXPORTED void *clGetExtensionFunctionAddress(const char *name)
{
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return list_platforms;
    return strcmp(name, "clGetPlatformInfo") == 0 ? describe_platform : NULL;
}
