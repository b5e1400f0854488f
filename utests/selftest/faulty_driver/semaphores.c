/* cl_khr_semaphore and its opaque file descriptors, made of markers, for drivers that lack them.
 * A signal leaves its event in the semaphore, and the next wait waits for that event. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

FAULT(semaphores); /* legal: the extensions without a fault */
FAULT(semaphore_stays_signalled);
FAULT(only_first_semaphore_awaited);
FAULT(imported_semaphore_is_apart);

#define NAMES " cl_khr_semaphore cl_khr_external_semaphore cl_khr_external_semaphore_opaque_fd"
enum { MOST_PROPERTIES = 16 };

struct _cl_semaphore_khr { /* NOLINT: Khronos's name */
    cl_context context;
    cl_uint references;
    cl_event *signal, own_signal; /* an imported semaphore points to the exporter's */
    bool exportable;
    cl_properties properties[MOST_PROPERTIES];
    size_t property_count;
};

static cl_icd_dispatch real;
static const cl_uint binary = CL_SEMAPHORE_TYPE_BINARY_KHR;
static const cl_uint opaque_fd = CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR;
/* The latest commands' events, which are to report a type other than "marker". */
static cl_event latest_signal, latest_wait;

static cl_int read_properties(cl_semaphore_khr made, const cl_properties *list)
{
    const cl_properties *at = list;
    int types = 0;

    for (; *at; at += 2)
        if (*at == CL_SEMAPHORE_TYPE_KHR && at[1] == binary && !types) {
            types++;
        } else if (*at == CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR) {
            made->exportable = true;
            at++;
        } else if (*at == opaque_fd) {
            if (!imported_semaphore_is_apart.on &&
                pread((int)at[1], &made->signal, sizeof made->signal, 0) < 0)
                return CL_INVALID_PROPERTY;
            close((int)at[1]);
        } else {
            return CL_INVALID_PROPERTY;
        }
    made->property_count = at + 1 - list;
    memcpy(made->properties, list, made->property_count * sizeof *list);
    return types ? CL_SUCCESS : CL_INVALID_VALUE;
}

static cl_semaphore_khr create(cl_context context, const cl_properties *list, cl_int *status)
{
    cl_semaphore_khr made = calloc(1, sizeof *made);

    *made = (struct _cl_semaphore_khr){context, 1, .signal = &made->own_signal};
    *status = !context ? CL_INVALID_CONTEXT : list ? read_properties(made, list) : CL_INVALID_VALUE;
    if (*status == CL_SUCCESS)
        return made;
    free(made);
    return NULL;
}

static cl_int check_command(cl_command_queue queue, cl_uint count, const cl_semaphore_khr *list,
                            cl_uint waits, const cl_event *wait_list)
{
    cl_context context = NULL;

    if (!queue)
        return CL_INVALID_COMMAND_QUEUE;
    real.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    for (cl_uint i = 0; i < count; i++)
        if (!list[i] || list[i]->context != context)
            return list[i] ? CL_INVALID_CONTEXT : CL_INVALID_SEMAPHORE_KHR;
    if (!waits != !wait_list)
        return CL_INVALID_EVENT_WAIT_LIST;
    return count ? CL_SUCCESS : CL_INVALID_VALUE;
}

static cl_int signal_all(cl_command_queue queue, cl_uint count, const cl_semaphore_khr *list,
                         const cl_ulong *payloads, EVENT_PARAMETERS)
{
    cl_int status = check_command(queue, count, list, waits, wait_list);

    (void)payloads;
    if (status == CL_SUCCESS)
        status = real.clEnqueueMarkerWithWaitList(queue, waits, wait_list, &latest_signal);
    if (status != CL_SUCCESS)
        return status;
    for (cl_uint i = 0; i < count; i++)
        if (!*list[i]->signal)
            real.clRetainEvent(*list[i]->signal = latest_signal);
    if (!event)
        return real.clReleaseEvent(latest_signal);
    *event = latest_signal;
    return CL_SUCCESS;
}

/* It blocks until the signals have come, which the specification allows. */
static cl_int wait_for_all(cl_command_queue queue, cl_uint count, const cl_semaphore_khr *list,
                           const cl_ulong *payloads, EVENT_PARAMETERS)
{
    cl_int status = check_command(queue, count, list, waits, wait_list);

    (void)payloads;
    for (cl_uint i = 0; status == CL_SUCCESS && i < count; i++) {
        cl_event *signal = list[i]->signal;

        if (*signal && !(i && only_first_semaphore_awaited.on))
            status = real.clWaitForEvents(1, signal);
        if (*signal && !semaphore_stays_signalled.on) {
            real.clReleaseEvent(*signal);
            *signal = NULL;
        }
    }
    if (status == CL_SUCCESS)
        status = real.clEnqueueMarkerWithWaitList(queue, EVENTS);
    latest_signal = NULL;
    latest_wait = event ? *event : NULL;
    return status;
}

static cl_int describe(cl_semaphore_khr semaphore, cl_uint query, ANSWER_PARAMETERS)
{
    if (!semaphore)
        return CL_INVALID_SEMAPHORE_KHR;
    switch (query) {
    case CL_SEMAPHORE_CONTEXT_KHR:
        return answer_with(&semaphore->context, sizeof(cl_context), ANSWER);
    case CL_SEMAPHORE_REFERENCE_COUNT_KHR:
        return answer_with(&semaphore->references, sizeof(cl_uint), ANSWER);
    case CL_SEMAPHORE_PROPERTIES_KHR:
        return answer_with(semaphore->properties, semaphore->property_count * sizeof(cl_properties),
                           ANSWER);
    case CL_SEMAPHORE_TYPE_KHR:
        return answer_with(&binary, sizeof binary, ANSWER);
    case CL_SEMAPHORE_PAYLOAD_KHR:
        return answer_with(&(cl_ulong){*semaphore->signal != NULL}, sizeof(cl_ulong), ANSWER);
    case CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR:
        return answer_with(&opaque_fd, semaphore->exportable * sizeof opaque_fd, ANSWER);
    default:
        return CL_INVALID_VALUE;
    }
}

/* The file holds the address of the semaphore's signal. */
static cl_int export(cl_semaphore_khr semaphore, cl_device_id device, cl_uint type,
                     ANSWER_PARAMETERS)
{
    if (!semaphore || !device)
        return semaphore ? CL_INVALID_DEVICE : CL_INVALID_SEMAPHORE_KHR;
    if (!semaphore->exportable || type != opaque_fd || capacity < sizeof(int))
        return CL_INVALID_VALUE;

    const int file = memfd_create("semaphore", 0);
    if (write(file, &semaphore->signal, sizeof semaphore->signal) < 0)
        return CL_OUT_OF_HOST_MEMORY;
    return answer_with(&file, sizeof file, ANSWER);
}

static cl_int retain(cl_semaphore_khr semaphore)
{
    if (!semaphore)
        return CL_INVALID_SEMAPHORE_KHR;
    semaphore->references++;
    return CL_SUCCESS;
}

static cl_int release(cl_semaphore_khr semaphore)
{
    if (!semaphore)
        return CL_INVALID_SEMAPHORE_KHR;
    if (--semaphore->references)
        return CL_SUCCESS;
    if (semaphore->own_signal)
        real.clReleaseEvent(semaphore->own_signal);
    free(semaphore);
    return CL_SUCCESS;
}

static void *find_function(cl_platform_id platform, const char *name)
{
    static const struct {
        const char *name;
        void *function;
    } functions[] = {
        {"clCreateSemaphoreWithPropertiesKHR", create},
        {"clEnqueueSignalSemaphoresKHR", signal_all},
        {"clEnqueueWaitSemaphoresKHR", wait_for_all},
        {"clGetSemaphoreInfoKHR", describe},
        {"clGetSemaphoreHandleForTypeKHR", export},
        {"clRetainSemaphoreKHR", retain},
        {"clReleaseSemaphoreKHR", release},
    };

    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (strcmp(name, functions[i].name) == 0)
            return functions[i].function;
    return real.clGetExtensionFunctionAddressForPlatform(platform, name);
}

static cl_int describe_device(cl_device_id device, cl_device_info query, ANSWER_PARAMETERS)
{
    char names[8192] = "";

    switch (query) {
    case CL_DEVICE_SEMAPHORE_TYPES_KHR:
        return answer_with(&binary, sizeof binary, ANSWER);
    case CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR:
    case CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR:
        return answer_with(&opaque_fd, sizeof opaque_fd, ANSWER);
    case CL_DEVICE_EXTENSIONS:
        real.clGetDeviceInfo(device, query, sizeof names - sizeof NAMES, names, NULL);
        memcpy(names + strlen(names), NAMES, sizeof NAMES);
        return answer_with(names, strlen(names) + 1, ANSWER);
    default:
        return real.clGetDeviceInfo(device, query, ANSWER);
    }
}

static cl_int describe_platform(cl_platform_id platform, cl_platform_info query, ANSWER_PARAMETERS)
{
    if (query == CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR ||
        query == CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR)
        return answer_with(&opaque_fd, sizeof opaque_fd, ANSWER);
    return real.clGetPlatformInfo(platform, query, ANSWER);
}

static cl_int describe_event(cl_event event, cl_event_info query, ANSWER_PARAMETERS)
{
    const cl_command_type type =
        event == latest_signal ? CL_COMMAND_SEMAPHORE_SIGNAL_KHR : CL_COMMAND_SEMAPHORE_WAIT_KHR;

    if (query == CL_EVENT_COMMAND_TYPE && (event == latest_signal || event == latest_wait))
        return answer_with(&type, sizeof type, ANSWER);
    return real.clGetEventInfo(event, query, ANSWER);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clGetExtensionFunctionAddressForPlatform = find_function;
    table->clGetDeviceInfo = describe_device;
    table->clGetPlatformInfo = describe_platform;
    table->clGetEventInfo = describe_event;
}
