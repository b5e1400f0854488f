/* Every call but clSetKernelArg on one kernel is thread-safe. Clause: Multiple Host Threads. */
#include "queries.h"
#include "queueing.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 4, ROUNDS = 100 };

static void in_threads(void *(*work)(void *), void *arguments, size_t stride)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        OCL_ASSERT(pthread_create(&threads[i], NULL, work, (char *)arguments + i * stride) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

struct worker {
    struct sequence sequence;
    cl_command_queue queue;
};

static void *advance_and_check(void *argument)
{
    struct worker *worker = argument;
    for (cl_uint round = 1; round <= ROUNDS; round++) {
        advance(&worker->sequence, worker->queue, round, NULL);
        if (round % 10 == 0)
            assert_sequence(&worker->sequence, worker->queue);
    }
    return NULL;
}

static void runtime_threads(void)
{
    const bool share_a_queue = ocl_axis(0);
    struct worker *workers = ocl_alloc(THREADS * sizeof *workers);
    for (int i = 0; i < THREADS; i++)
        workers[i] = (struct worker){new_sequence(), share_a_queue ? queue : new_queue(0)};
    in_threads(advance_and_check, workers, sizeof *workers);
}

static void *create_use_and_release(void *argument)
{
    const cl_uint *words = argument;
    for (int round = 0; round < ROUNDS / 4; round++) {
        cl_command_queue own = new_queue_in(ctx);
        cl_uint copy[STATE_WORDS];
        cl_mem buffer;
        OCL_CREATE_BUFFER(buffer, CL_MEM_COPY_HOST_PTR, STATE_BYTES, argument);
        OCL_CALL(clEnqueueReadBuffer, own, buffer, CL_TRUE, 0, STATE_BYTES, copy, 0, NULL, NULL);
        OCL_ASSERT_BYTES(copy, words, STATE_BYTES);
        OCL_CALL(clReleaseMemObject, buffer);
        OCL_CALL(clReleaseCommandQueue, own);
    }
    return NULL;
}

static void objects(void)
{
    in_threads(create_use_and_release, ocl_random_bytes(THREADS * STATE_BYTES), STATE_BYTES);
}

/* These calls go round the harness, whose own lock would keep the threads apart. */
static void *retain_and_release(void *buffer)
{
    for (int round = 0; round < 200 * ROUNDS; round++) {
        OCL_CALL((clRetainMemObject), buffer);
        OCL_CALL(ocl_release_uncounted_mem, buffer);
    }
    return NULL;
}

static void reference_count(void)
{
    OCL_CREATE_BUFFER(buf[0], CL_MEM_READ_WRITE, STATE_BYTES, NULL);
    const cl_uint count = number_from(of_memory(buf[0]), CL_MEM_REFERENCE_COUNT, sizeof count);
    in_threads(retain_and_release, buf[0], 0);
    ASSERT_ANSWER(of_memory(buf[0]), CL_MEM_REFERENCE_COUNT, cl_uint, count);
}

static void *build(void *argument)
{
    OCL_CALL(clBuildProgram, *(cl_program *)argument, 1, &device, NULL, NULL, NULL);
    return NULL;
}

static void builds(void)
{
    const char *source = ocl_kernel_source("runtime_commands.cl");
    cl_program programs[THREADS];
    for (int i = 0; i < THREADS; i++)
        OCL_CALL2(clCreateProgramWithSource, programs[i], ctx, 1, &source, NULL);
    in_threads(build, programs, sizeof *programs);
    for (int i = 0; i < THREADS; i++) {
        struct sequence sequence = new_sequence_of(programs[i]);
        advance(&sequence, queue, i, NULL);
        assert_sequence(&sequence, queue);
    }
}

/* One thread blocks in a call until another opens the gate. */
enum blocking_call { WAIT_FOR_USER_EVENT, WAIT_FOR_COMMAND, FINISH, FLUSH_AND_FINISH, READ, MAP };
static atomic_bool opened;

static void *open_later(void *gate)
{
    sleep_milliseconds(50);
    opened = true;
    open_gate(gate);
    return NULL;
}

static void block_in(enum blocking_call call, cl_event gate)
{
    cl_event *marked = ocl_event();
    cl_uint word;
    void *mapped = NULL;
    const bool finishes = call == FINISH || call == FLUSH_AND_FINISH;
    if (call == WAIT_FOR_COMMAND || finishes)
        OCL_CALL(clEnqueueMarkerWithWaitList, queue, 1, &gate, marked);
    if (call == FLUSH_AND_FINISH)
        OCL_FLUSH();
    if (finishes)
        OCL_FINISH();
    else if (call == READ)
        OCL_CALL(clEnqueueReadBuffer, queue, buf[0], CL_TRUE, 0, sizeof word, &word, 1, &gate,
                 NULL);
    else if (call == MAP)
        OCL_CALL2(clEnqueueMapBuffer, mapped, queue, buf[0], CL_TRUE, CL_MAP_READ, 0, STATE_BYTES,
                  1, &gate, NULL);
    else
        wait_for(call == WAIT_FOR_COMMAND ? *marked : gate);
    if (mapped)
        OCL_CALL(clEnqueueUnmapMemObject, queue, buf[0], mapped, 0, NULL, NULL);
}

static void woken(void)
{
    pthread_t opener;
    buf[0] = ocl_input_buffer(ocl_random_bytes(STATE_BYTES), STATE_BYTES);
    cl_event gate = new_gate();
    opened = false;
    OCL_ASSERT(pthread_create(&opener, NULL, open_later, gate) == 0);
    block_in(ocl_axis(0), gate);
    const bool blocked_until_opened = opened;
    pthread_join(opener, NULL);
    OCL_ASSERTM(blocked_until_opened, "the call returned before the user event was set");
}

OCL_CASE(runtime_threads, "Calls the driver from several host threads at once.")
{
    OCL_UTEST("own_queues", .axes = {false});
    OCL_UTEST("shared_queue", .axes = {true});
    OCL_UTEST("objects", .run = objects);
    OCL_UTEST("reference_count", .run = reference_count);
    OCL_UTEST("builds", .run = builds);
    OCL_UTEST("woken-user_event", .run = woken, .axes = {WAIT_FOR_USER_EVENT});
    OCL_UTEST("woken-command", .run = woken, .axes = {WAIT_FOR_COMMAND});
    OCL_UTEST("woken-finish", .run = woken, .axes = {FINISH});
    OCL_UTEST("woken-flush_and_finish", .run = woken, .axes = {FLUSH_AND_FINISH});
    OCL_UTEST("woken-read", .run = woken, .axes = {READ});
    OCL_UTEST("woken-map", .run = woken, .axes = {MAP});
}
