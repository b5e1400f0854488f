/* Cases that take their worker down, or never end. */
#include "trace.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

static void segfault(void)
{
    puts("last words");
    *(volatile int *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
}

static void exit_0(void)
{
    puts("last words");
    exit(0);
}

static void killed(void)
{
    raise(SIGKILL);
}

OCL_NAMED_CASE(fatal, "fatal", segfault, "Ends its process.")
{
    OCL_UTEST("segfault");
    OCL_UTEST("abort", .run = abort);
    OCL_UTEST("exit_0", .run = exit_0);
    OCL_UTEST("killed", .run = killed);
}

/* The child keeps the worker's output open. */
static void start_child(void)
{
    if (fork() == 0) {
        trace("child");
        is_first_time("child_started");
        hang();
    }
    while (access(ocl_format("%s/child_started", setting("SELFTEST_FOLDER")), F_OK) != 0)
        usleep(1000);
}

static void stubborn(void)
{
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    start_child();
    puts("last words");
    trace("hanging");
    hang();
}

static void chatter(void)
{
    for (;;)
        puts("still here");
}

static void hang_once(void)
{
    if (is_first_time("hang_once")) {
        trace("hanging");
        hang();
    }
}

OCL_NAMED_CASE(unending, "unending", stubborn, "Never returns.")
{
    OCL_UTEST("stubborn");
    OCL_UTEST("chatter", .run = chatter);
    OCL_UTEST("once", .run = hang_once);
}

static void crash_with_child(void)
{
    start_child();
    abort();
}

OCL_NAMED_CASE(parent, "parent", start_child, "Leaves a child process behind.")
{
    OCL_UTEST("passes");
    OCL_UTEST("crashes", .run = crash_with_child);
}

static void flood(void)
{
    puts("start of the flood");
    const char *line = ocl_format("%01000d", 0);
    for (int i = 0; i < 30000; i++)
        puts(line);
    puts("end of the flood");
    OCL_ASSERT(ocl_axis(0));
}

OCL_CASE(flood, "Prints 30 MB.")
{
    OCL_UTEST("fails", .axes = {false});
    OCL_UTEST("passes", .axes = {true});
}
