/* Small faults in what a program only hints at: where an image should be, and a queue's priority.
 * The last is in what a driver tells a loader that keeps the dispatch table itself. */
#include "fault.h"

#include <string.h>

FAULT(migration_clears_pixel);
FAULT(priority_is_forgotten);
FAULT(loader_gets_no_clone);

static cl_icd_dispatch real;
static void *(*real_function_for_loader)(cl_platform_id, const char *);

static cl_int migrate(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                      cl_mem_migration_flags flags, EVENT_PARAMETERS)
{
    static const cl_uint4 black;

    /* The driver refuses this for a buffer. */
    if (count && objects && flags & CL_MIGRATE_MEM_OBJECT_HOST)
        real.clEnqueueFillImage(queue, objects[0], &black, (size_t[]){0, 0, 0}, (size_t[]){1, 1, 1},
                                waits, wait_list, NULL);
    return real.clEnqueueMigrateMemObjects(queue, count, objects, flags, EVENTS);
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     const cl_queue_properties *properties, cl_int *status)
{
    if (properties && properties[0] == CL_QUEUE_PRIORITY_KHR &&
        properties[1] == CL_QUEUE_PRIORITY_LOW_KHR)
        properties += 2;
    return real.clCreateCommandQueueWithProperties(context, device, properties, status);
}

static void *function_for_loader(cl_platform_id of, const char *name)
{
    return strcmp(name, "clCloneKernel") == 0 ? NULL : real_function_for_loader(of, name);
}

static void *find_function(cl_platform_id of, const char *name)
{
    void *function = real.clGetExtensionFunctionAddressForPlatform(of, name);

    if (!function || strcmp(name, "clIcdGetFunctionAddressForPlatformKHR") != 0)
        return function;
    real_function_for_loader = function;
    return function_for_loader;
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    if (migration_clears_pixel.on)
        table->clEnqueueMigrateMemObjects = migrate;
    if (priority_is_forgotten.on)
        table->clCreateCommandQueueWithProperties = create_queue;
    if (loader_gets_no_clone.on)
        table->clGetExtensionFunctionAddressForPlatform = find_function;
}
