#include "utests/lib/device_queue.h"

#include "utests/lib/building.h"
#include "utests/lib/language.h"

cl_device_device_enqueue_capabilities ocl_device_enqueue_capabilities(void)
{
    if (ocl_has_version(3, 0))
        return ocl_device_number(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES);
    return (ocl_has_version(2, 0) ? CL_DEVICE_QUEUE_SUPPORTED : 0) |
           (ocl_has_version(2, 1) ? CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT : 0);
}

cl_command_queue(ocl_device_queue)(cl_context context, cl_command_queue_properties more)
{
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, OCL_ON_DEVICE | more, 0};
    cl_command_queue made;

    if (!(ocl_device_enqueue_capabilities() & CL_DEVICE_QUEUE_SUPPORTED))
        ocl_skip("needs device queues");
    OCL_CALL2(clCreateCommandQueueWithProperties, made, context, device, properties);
    return made;
}

const struct ocl_named_results *(ocl_run_parent)(const char *file, const char *name,
                                                 const char *options, size_t parents,
                                                 size_t result_items)
{
    const char *language = ocl_require_language_2_feature("__opencl_c_device_enqueue");
    const struct ocl_named_results *results =
        ocl_named_results(file, result_items, ocl_format("%s %s", language, options));

    ocl_kernel_among_others(file, name, results->options);
    ocl_device_queue(ctx, CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_PROFILING_ENABLE);
    OCL_ARGS(results->buffer);
    globals[0] = parents;
    locals[0] = 1;
    OCL_NDRANGE(1);
    OCL_FINISH();
    return results;
}
