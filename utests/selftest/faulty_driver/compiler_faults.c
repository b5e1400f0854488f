/* Small faults in build options and in the passing of arguments. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

FAULT(werror_dropped);
FAULT(single_precision_constant_dropped);
FAULT(long_options_cut); /* after 1024 bytes */
FAULT(rebuild_skipped);
FAULT(source_lengths_ignored);
FAULT(compile_drops_options);
FAULT(long_argument_cut); /* after 64 bytes */

static cl_icd_dispatch real;

static void blank_out(char *options, const char *option)
{
    char *found = strstr(options, option);
    if (found)
        memset(found, ' ', strlen(option));
}

static bool is_built(cl_program program, cl_device_id device)
{
    cl_build_status status = CL_BUILD_NONE;
    real.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                               NULL);
    return status == CL_BUILD_SUCCESS;
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *status)
{
    if (source_lengths_ignored.on && count > 1)
        lengths = NULL;
    return real.clCreateProgramWithSource(context, count, strings, lengths, status);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices,
                    const char *options, void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    if (rebuild_skipped.on && devices && is_built(program, devices[0]))
        return CL_SUCCESS;
    char *kept = strdup(options ? options : "");
    char *surplus = strlen(kept) > 1024 ? strstr(kept + 1024, " -") : NULL;
    if (long_options_cut.on && surplus)
        *surplus = '\0';
    if (werror_dropped.on)
        blank_out(kept, "-Werror");
    if (single_precision_constant_dropped.on)
        blank_out(kept, "-cl-single-precision-constant");
    const cl_int status = real.clBuildProgram(program, count, devices, kept, notify, data);
    free(kept);
    return status;
}

static cl_int compile(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, cl_uint header_count, const cl_program *headers,
                      const char **header_names, void(CL_CALLBACK *notify)(cl_program, void *),
                      void *data)
{
    return real.clCompileProgram(program, count, devices, compile_drops_options.on ? "" : options,
                                 header_count, headers, header_names, notify, data);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    char cut[4096] = {0};
    if (long_argument_cut.on && value && size > 64 && size <= sizeof cut)
        value = memcpy(cut, value, 64);
    return real.clSetKernelArg(kernel, index, size, value);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clCreateProgramWithSource = create_program;
    table->clBuildProgram = build;
    table->clCompileProgram = compile;
    table->clSetKernelArg = set_argument;
}
