/* Small faults in command buffers, USM and suggested sizes. The driver under this layer needs the
 * extension, and for the recorded copy its revision 0.9.5 or a later one. */
#include "fault.h"

#include "../../api/extensions.h"

#include <string.h>

FAULT(recorded_copy_drops_source_offset);
FAULT(recorded_launch_drops_offset);
FAULT(replay_ignores_wait_list);
FAULT(replay_ignores_substitute_queue);
FAULT(update_drops_second_launch);
FAULT(usm_fill_halves_wide_pattern);
FAULT(usm_base_is_the_pointer);
FAULT(usm_alignment_unchecked);
FAULT(blocking_free_returns_at_once);
FAULT(suggested_size_is_1);

static cl_icd_dispatch real;
static cl_platform_id platform;
#define REAL(name) ((ocl_##name##_fn)real.clGetExtensionFunctionAddressForPlatform(platform, #name))
#define POINT_PARAMETERS                                                                           \
    cl_uint waits, const cl_sync_point_khr *wait_list, cl_sync_point_khr *point,                   \
        cl_mutable_command_khr *handle

static cl_int record_copy(cl_command_buffer_khr into, cl_command_queue queue,
                          const cl_properties *properties, cl_mem from, cl_mem to, size_t from_at,
                          size_t to_at, size_t size, POINT_PARAMETERS)
{
    return REAL(clCommandCopyBufferKHR)(into, queue, properties, from, to,
                                        from_at < 8 ? 0 : from_at, to_at, size, waits, wait_list,
                                        point, handle);
}

static cl_int record_launch(cl_command_buffer_khr into, cl_command_queue queue,
                            const cl_properties *properties, cl_kernel kernel, cl_uint dimensions,
                            const size_t *offset, const size_t *global, const size_t *local,
                            POINT_PARAMETERS)
{
    return REAL(clCommandNDRangeKernelKHR)(into, queue, properties, kernel, dimensions,
                                           dimensions == 3 ? NULL : offset, global, local, waits,
                                           wait_list, point, handle);
}

static cl_int replay(cl_uint count, cl_command_queue *queues, cl_command_buffer_khr recorded,
                     EVENT_PARAMETERS)
{
    if (replay_ignores_wait_list.on)
        return REAL(clEnqueueCommandBufferKHR)(count, queues, recorded, 0, NULL, event);
    return REAL(clEnqueueCommandBufferKHR)(0, NULL, recorded, EVENTS);
}

static cl_int update(cl_command_buffer_khr recorded, cl_uint count, const cl_uint *types,
                     const void **configs)
{
    return REAL(clUpdateMutableCommandsKHR)(recorded, count == 2 ? 1 : count, types, configs);
}

static cl_int fill(cl_command_queue queue, void *start, const void *pattern, size_t width,
                   size_t size, EVENT_PARAMETERS)
{
    return REAL(clEnqueueMemFillINTEL)(queue, start, pattern, width == 128 ? 64 : width, size,
                                       EVENTS);
}

static cl_int describe(cl_context context, const void *pointer, cl_uint query, ANSWER_PARAMETERS)
{
    if (query == CL_MEM_ALLOC_BASE_PTR_INTEL)
        return answer_with(&pointer, sizeof pointer, ANSWER);
    return REAL(clGetMemAllocInfoINTEL)(context, pointer, query, ANSWER);
}

static void *allocate(cl_context context, const cl_properties *properties, size_t size,
                      cl_uint alignment, cl_int *status)
{
    return REAL(clHostMemAllocINTEL)(context, properties, size, alignment & -alignment, status);
}

/* It keeps the memory, so that the commands that still use it do no harm. */
static cl_int free_blocking(cl_context context, void *memory)
{
    (void)memory;
    return context ? CL_SUCCESS : CL_INVALID_CONTEXT;
}

static cl_int suggest(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                      const size_t *offset, const size_t *global, size_t *local)
{
    const cl_int status = REAL(clGetKernelSuggestedLocalWorkSizeKHR)(queue, kernel, dimensions,
                                                                     offset, global, local);

    if (status == CL_SUCCESS)
        local[0] = 1;
    return status;
}

static void *find_function(cl_platform_id of, const char *name)
{
    static const struct {
        const struct fault *fault;
        const char *name;
        void *function;
    } replaced[] = {
        {&recorded_copy_drops_source_offset, "clCommandCopyBufferKHR", record_copy},
        {&recorded_launch_drops_offset, "clCommandNDRangeKernelKHR", record_launch},
        {&replay_ignores_wait_list, "clEnqueueCommandBufferKHR", replay},
        {&replay_ignores_substitute_queue, "clEnqueueCommandBufferKHR", replay},
        {&update_drops_second_launch, "clUpdateMutableCommandsKHR", update},
        {&usm_fill_halves_wide_pattern, "clEnqueueMemFillINTEL", fill},
        {&usm_base_is_the_pointer, "clGetMemAllocInfoINTEL", describe},
        {&usm_alignment_unchecked, "clHostMemAllocINTEL", allocate},
        {&blocking_free_returns_at_once, "clMemBlockingFreeINTEL", free_blocking},
        {&suggested_size_is_1, "clGetKernelSuggestedLocalWorkSizeKHR", suggest},
    };

    platform = of;
    for (size_t i = 0; i < sizeof replaced / sizeof *replaced; i++)
        if (replaced[i].fault->on && strcmp(name, replaced[i].name) == 0)
            return replaced[i].function;
    return real.clGetExtensionFunctionAddressForPlatform(of, name);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clGetExtensionFunctionAddressForPlatform = find_function;
}
