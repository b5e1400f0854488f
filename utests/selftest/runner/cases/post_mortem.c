/* Crashes and hangs in the places where a backtrace is hard to get. */
#include "trace.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#define UNCHECKED __attribute__((noinline, no_sanitize("address", "undefined")))

static int *volatile nowhere;
static void (*volatile no_function)(void);

UNCHECKED static void *write_to_nowhere(void *unused)
{
    *nowhere = 1;
    return unused;
}

static void own_code(void)
{
    ocl_trying("the number %d", 7);
    OCL_FLUSH(); /* the last line passed */
    write_to_nowhere(NULL);
}

UNCHECKED static void bad_call(void)
{
    no_function();
    puts("not a tail call");
}

/* NOLINTNEXTLINE(misc-no-recursion) */
UNCHECKED static int recurse(int depth)
{
    volatile int frame[64] = {depth};
    return nowhere ? 0 : recurse(depth + 1) + frame[0];
}

static void full_stack(void)
{
    recurse(0);
}

static void on_threads(void *(*work)(void *))
{
    pthread_t threads[3];
    for (size_t i = 0; i < OCL_COUNT(threads); i++)
        OCL_ASSERT(pthread_create(&threads[i], NULL, work, NULL) == 0);
    pthread_join(threads[0], NULL);
}

static void threads(void)
{
    on_threads(write_to_nowhere);
}

static struct sigaction earlier[NSIG];

/* As LLVM's does. */
static void step_aside(int number)
{
    puts("the handler ran");
    sigaction(number, &earlier[number], NULL);
}

static void install_handlers(void)
{
    const struct sigaction action = {.sa_handler = step_aside};
    sigaction(SIGABRT, &action, &earlier[SIGABRT]);
    sigaction(SIGSEGV, &action, &earlier[SIGSEGV]);
}

static void handled_abort(void)
{
    install_handlers();
    abort();
}

static void handled_fault(void)
{
    install_handlers();
    write_to_nowhere(NULL);
}

/* As that of newer LLVM releases does. */
static void raise_again(int number)
{
    step_aside(number);
    raise(number);
}

static void raised_again(void)
{
    const struct sigaction action = {.sa_handler = raise_again,
                                     .sa_flags = SA_NODEFER | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &earlier[SIGSEGV]);
    write_to_nowhere(NULL);
}

static void survived(void)
{
    install_handlers();
    raise(SIGABRT);
    sigaction(SIGSEGV, &earlier[SIGSEGV], NULL);
}

static void in_driver(void)
{
    OCL_CREATE_BUFFER(buf[0], CL_MEM_COPY_HOST_PTR, 4096, (char *)nowhere + 16);
}

static void in_kernel(void)
{
    OCL_CREATE_KERNEL_FROM_SOURCE("kernel void stray(global int *out) { out[0] = 1; }", "stray",
                                  "");
    OCL_SET_ARG(0, sizeof(cl_mem), NULL);
    globals[0] = 1;
    OCL_NDRANGE(1);
    OCL_FINISH();
}

OCL_NAMED_CASE(crashing, "crashing", own_code, "Crashes in some way.")
{
    OCL_UTEST("own_code");
    OCL_UTEST("bad_call", .run = bad_call);
    OCL_UTEST("full_stack", .run = full_stack);
    OCL_UTEST("threads", .run = threads);
    OCL_UTEST("handled_abort", .run = handled_abort);
    OCL_UTEST("handled_fault", .run = handled_fault);
    OCL_UTEST("raised_again", .run = raised_again);
    OCL_UTEST("survived", .run = survived);
    OCL_UTEST("in_driver", .run = in_driver);
    OCL_UTEST("in_kernel", .run = in_kernel);
}

static void *wait_for_good(void *unused)
{
    while (!nowhere)
        pause();
    return unused;
}

static void waiting(void)
{
    pthread_t thread;
    for (int i = 0; i < 3; i++)
        OCL_ASSERT(pthread_create(&thread, NULL, wait_for_good, NULL) == 0);
    cl_event never;
    OCL_CREATE_USER_EVENT(never);
    puts("waiting now");
    OCL_CALL(clWaitForEvents, 1, &never);
}

static void deaf(void)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    puts("waiting now");
    hang();
}

OCL_NAMED_CASE(hanging, "hanging", waiting, "Hangs in some way.")
{
    OCL_UTEST("waiting");
    OCL_UTEST("deaf", .run = deaf);
}
