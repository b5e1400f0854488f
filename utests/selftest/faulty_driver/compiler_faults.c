/* Small faults in build options and in the passing of arguments. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

FAULT(werror_dropped);
FAULT(single_precision_constant_dropped);
FAULT(compile_drops_options);
FAULT(long_argument_cut); /* after 64 bytes */

static cl_icd_dispatch real;

static void blank_out(char *options, const char *option)
{
    char *found = strstr(options, option);
    if (found)
        memset(found, ' ', strlen(option));
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices,
                    const char *options, void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    char *kept = strdup(options ? options : "");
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
    table->clBuildProgram = build;
    table->clCompileProgram = compile;
    table->clSetKernelArg = set_argument;
}
