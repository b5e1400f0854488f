/* Faults in how a driver starts and ends. */
#include "fault.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

FAULT(hang_on_create_context);
/* Once in each working directory, where it leaves the file "aborted". */
FAULT(abort_once_on_release);
/* Likewise, with the file "hung", and not for the first context, which is the worker's own. */
FAULT(hang_once_on_release);
FAULT(crash_at_exit);
FAULT(hang_at_exit);
/* Two helper processes, one stopped and one in a session of its own. The file "helpers" lists them.
 */
FAULT(fork_helpers);
/* Loads the library $FAULTY_DRIVER_COMPILER at the first build. */
FAULT(late_compiler);

static cl_icd_dispatch real;
static cl_context first_context;

static void at_exit(void)
{
    while (crash_at_exit.on)
        raise(SIGSEGV);
    while (hang_at_exit.on)
        pause();
}

static void start_helper(bool stopped)
{
    if (fork() != 0)
        return;
    if (!stopped)
        setsid();
    /* The kernel hangs up on a stopped process whose parent has gone. */
    signal(SIGHUP, SIG_IGN);
    dprintf(open("helpers", O_WRONLY | O_CREAT | O_APPEND, 0666), "%d\n", (int)getpid());
    if (stopped)
        raise(SIGSTOP);
    for (;;)
        pause();
}

static cl_context
create_context(const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
               void(CL_CALLBACK *notify)(const char *, const void *, size_t, void *), void *data,
               cl_int *status)
{
    while (hang_on_create_context.on)
        pause();
    if (fork_helpers.on) {
        start_helper(true);
        start_helper(false);
    }
    atexit(at_exit);
    cl_context context = real.clCreateContext(properties, count, devices, notify, data, status);
    if (!first_context)
        first_context = context;
    return context;
}

static bool is_first_time(const char *mark)
{
    return open(mark, O_WRONLY | O_CREAT | O_EXCL, 0666) >= 0;
}

static cl_int release_context(cl_context context)
{
    if (abort_once_on_release.on && is_first_time("aborted"))
        abort();
    if (hang_once_on_release.on && context != first_context && is_first_time("hung"))
        for (;;)
            pause();
    return real.clReleaseContext(context);
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                            void *data)
{
    if (late_compiler.on && !dlopen(getenv("FAULTY_DRIVER_COMPILER"), RTLD_NOW))
        return CL_COMPILER_NOT_AVAILABLE;
    return real.clBuildProgram(program, count, devices, options, notify, data);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clCreateContext = create_context;
    table->clReleaseContext = release_context;
    table->clBuildProgram = build_program;
}
