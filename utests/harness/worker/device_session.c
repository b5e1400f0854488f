#include "device_session.h"

#include "host_memory.h"
#include "memory_objects.h"
#include "outputs.h"
#include "owned.h"
#include "programs.h"
#include "utests/utest_helper.h"

/* A case may overwrite the globals. */
static struct {
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    double start_up_seconds;
} session;

void device_session_choose(cl_platform_id of_platform, cl_device_id chosen, double seconds)
{
    if (session.context)
        return;
    session.platform = of_platform;
    session.device = chosen;
    session.start_up_seconds = seconds;
}

static void CL_CALLBACK print_driver_message(const char *message, const void *data, size_t size,
                                             void *user)
{
    (void)data, (void)size, (void)user;
    fprintf(stderr, "driver: %s\n", message);
}

void device_session_open(void)
{
    if (session.context)
        return;
    if (!session.device)
        ocl_fail("the device has disappeared");
    const double start = ocl_now();
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)session.platform, 0};
    OCL_CALL2((clCreateContext), session.context, properties, 1, &session.device,
              print_driver_message, NULL);
    session.start_up_seconds += ocl_now() - start;
}

double ocl_start_up_seconds(void)
{
    return session.start_up_seconds;
}

void device_session_begin_case(void)
{
    platform = session.platform;
    device = session.device;
    ctx = session.context;
    program = NULL;
    kernel = NULL;
    memset(globals, 0, sizeof globals);
    memset(locals, 0, sizeof locals);
    memset(ocl_offsets, 0, sizeof ocl_offsets);
    OCL_CALL2(clCreateCommandQueue, queue, ctx, device, 0);
}

void device_session_end_case(void)
{
    memory_objects_clear_slots();
    owned_finish_work();
    outputs_end_case();
    host_memory_run_deferred();
    owned_release_all();
    host_memory_free_all();
    host_memory_probe_heap();
}

void device_session_close(void)
{
    programs_release_kept();
    if (session.context)
        ocl_release_uncounted_context(session.context);
    session.context = NULL;
    host_memory_probe_heap();
}
