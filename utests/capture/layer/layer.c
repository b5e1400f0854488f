/* The layer, by cl_loader_layers: it sends the program's calls through the recorder. */
#include "entry_points.h"
#include "launches.h"
#include "ledger.h"
#include "objects.h"
#include "recipes.h"
#include "recorder.h"
#include "text.h"

#include <CL/cl_layer.h>
#include <string.h>

static void enter(const struct call *call)
{
    objects_enter(call);
    recipes_enter(call);
}

static void leave(const struct call *call, uint64_t result, cl_int status)
{
    recipes_leave(call, result, status);
    if (status == CL_SUCCESS) {
        objects_leave(call, result);
        launches_note_others(call);
    }
}

static cl_int enqueue_task(cl_command_queue to, cl_kernel launched, cl_uint waits,
                           const cl_event *wait_list, cl_event *event)
{
    return launches_enqueue((struct launch_call){to, launched, 1, NULL, &(size_t){1}, &(size_t){1},
                                                 waits, wait_list, event, true});
}

static cl_int enqueue_range(cl_command_queue to, cl_kernel launched, cl_uint dimensions,
                            const size_t *offset, const size_t *global, const size_t *local,
                            cl_uint waits, const cl_event *wait_list, cl_event *event)
{
    return launches_enqueue((struct launch_call){to, launched, dimensions, offset, global, local,
                                                 waits, wait_list, event, false});
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch own;
    const char *path = text_from_environment(LEDGER_VARIABLE, NULL);
    const size_t entries = sizeof own / sizeof(void *);
    if (ledger || !path || !ledger_open(path))
        return CL_INVALID_VALUE;
    *num_entries_ret = num_entries < entries ? num_entries : entries;
    memcpy(&own, target_dispatch, *num_entries_ret * sizeof(void *));
#define STAND_BETWEEN(name, ...)                                                                   \
    entry_points_forward(CALL_##name, (void *)own.name);                                           \
    own.name = own.name ? name : NULL;
    OPENCL_CALLS(STAND_BETWEEN)
    entry_points_forward_lookup(own.clGetExtensionFunctionAddressForPlatform);
    own.clGetExtensionFunctionAddressForPlatform = clGetExtensionFunctionAddressForPlatform;
    own.clEnqueueNDRangeKernel = enqueue_range;
    own.clEnqueueTask = enqueue_task;
    *layer_dispatch_ret = &own;
    ledger->processes++;
    recorder_watch((struct watcher){enter, leave});
    return CL_SUCCESS;
}
