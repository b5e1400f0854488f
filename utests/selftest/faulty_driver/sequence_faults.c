/* Faults that show only after a certain run of calls. */
#include "fault.h"

FAULT(callback_comes_twice);
FAULT(migration_loses_a_byte);
FAULT(rebuild_keeps_old_code);

static cl_icd_dispatch real;

static cl_int watch(cl_event event, cl_int status,
                    void(CL_CALLBACK *notify)(cl_event, cl_int, void *), void *user)
{
    real.clSetEventCallback(event, status, notify, user);
    return real.clSetEventCallback(event, status, notify, user);
}

static cl_int migrate(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                      cl_mem_migration_flags flags, EVENT_PARAMETERS)
{
    real.clEnqueueFillBuffer(queue, objects[0], "", 1, 0, 1, waits, wait_list, NULL);
    return real.clEnqueueMigrateMemObjects(queue, count, objects, flags, EVENTS);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices,
                    const char *options, void(CL_CALLBACK *notify)(cl_program, void *), void *user)
{
    cl_build_status status = CL_BUILD_NONE;
    if (count)
        real.clGetProgramBuildInfo(program, devices[0], CL_PROGRAM_BUILD_STATUS, sizeof status,
                                   &status, NULL);
    return status == CL_BUILD_SUCCESS
               ? CL_SUCCESS
               : real.clBuildProgram(program, count, devices, options, notify, user);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    if (callback_comes_twice.on)
        table->clSetEventCallback = watch;
    if (migration_loses_a_byte.on)
        table->clEnqueueMigrateMemObjects = migrate;
    if (rebuild_keeps_old_code.on)
        table->clBuildProgram = build;
}
