/* Every call but clSetKernelArg on one kernel is thread-safe. Clause: Multiple Host Threads. */
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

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

struct strand {
    struct ocl_sequence *sequence;
    cl_command_queue queue;
};

static void *advance_and_check(void *argument)
{
    struct strand *strand = argument;
    for (cl_uint round = 1; round <= ROUNDS; round++) {
        ocl_advance(strand->sequence, strand->queue, round, NULL);
        if (round % 10 == 0)
            ocl_assert_sequence(strand->sequence, strand->queue);
    }
    return NULL;
}

static void launches(bool share_a_queue)
{
    struct strand *strands = ocl_alloc(THREADS * sizeof *strands);
    for (int i = 0; i < THREADS; i++)
        strands[i] =
            (struct strand){ocl_new_sequence(NULL), share_a_queue ? queue : ocl_new_queue(ctx, 0)};
    in_threads(advance_and_check, strands, sizeof *strands);
}

static void *create_use_and_release(void *argument)
{
    const cl_uint *words = argument;
    for (int round = 0; round < ROUNDS / 4; round++) {
        cl_command_queue own = ocl_new_queue(ctx, 0);
        cl_uint copy[OCL_STATE_WORDS];
        cl_mem buffer;
        OCL_CREATE_BUFFER(buffer, CL_MEM_COPY_HOST_PTR, OCL_STATE_BYTES, argument);
        OCL_CALL(clEnqueueReadBuffer, own, buffer, CL_TRUE, 0, OCL_STATE_BYTES, copy, 0, NULL,
                 NULL);
        OCL_ASSERT_BYTES(copy, words, OCL_STATE_BYTES);
        OCL_CALL(clReleaseMemObject, buffer);
        OCL_CALL(clReleaseCommandQueue, own);
    }
    return NULL;
}

static void objects(void)
{
    in_threads(create_use_and_release, ocl_random_bytes(THREADS * OCL_STATE_BYTES),
               OCL_STATE_BYTES);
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

static void CL_CALLBACK note_destruction(cl_mem buffer, void *destroyed)
{
    (void)buffer;
    *(atomic_bool *)destroyed = true;
}

/* A lost update shows in a buffer that dies too early, or never. */
static void reference_count(void)
{
    static atomic_bool destroyed;
    destroyed = false;
    buf[0] = ocl_sample_buffer(ctx, 0);
    OCL_CALL(clSetMemObjectDestructorCallback, buf[0], note_destruction, &destroyed);
    in_threads(retain_and_release, buf[0], 0);
    OCL_ASSERT(!destroyed);
    OCL_CALL(clReleaseMemObject, buf[0]);
    OCL_AWAIT(destroyed, OCL_NOTICE_MILLISECONDS, "the buffer had not been destroyed");
}

static void *build(void *argument)
{
    OCL_CALL(clBuildProgram, *(cl_program *)argument, 1, &device, NULL, NULL, NULL);
    return NULL;
}

static void builds(void)
{
    cl_program programs[THREADS];
    for (int i = 0; i < THREADS; i++)
        programs[i] = ocl_queueing_program(ctx);
    in_threads(build, programs, sizeof *programs);
    for (int i = 0; i < THREADS; i++) {
        struct ocl_sequence *sequence = ocl_new_sequence(programs[i]);
        ocl_advance(sequence, queue, i, NULL);
        ocl_assert_sequence(sequence, queue);
    }
}

/* One thread blocks in a call until another opens the gate. */
enum blocking_call { WAIT_FOR_USER_EVENT, WAIT_FOR_COMMAND, FINISH, FLUSH_AND_FINISH, READ, MAP };

static void woken(enum blocking_call call)
{
    struct ocl_command *command = ocl_sample_command(call == READ  ? CL_COMMAND_READ_BUFFER
                                                     : call == MAP ? CL_COMMAND_MAP_BUFFER
                                                                   : CL_COMMAND_MARKER);
    cl_event gate = ocl_new_gate(ctx), *done = call < READ ? ocl_event() : NULL;
    const double opened = ocl_set_gate_later(gate, CL_COMPLETE);
    command->blocking = CL_TRUE;
    if (call != WAIT_FOR_USER_EVENT)
        OCL_CALL(ocl_enqueue, command, queue, 1, &gate, done);
    if (call == FLUSH_AND_FINISH)
        OCL_FLUSH();
    if (call == FINISH || call == FLUSH_AND_FINISH)
        OCL_FINISH();
    else if (done)
        OCL_WAIT_FOR(call == WAIT_FOR_COMMAND ? *done : gate);
    OCL_CHECK("blocked") {
        const bool has_waited = ocl_now() >= opened;
        if (!has_waited)
            ocl_give_early_return();
        OCL_ASSERTM(has_waited, "the call returned before the user event was set");
    }
}

static void runtime_threads(void)
{
    OCL_VARIANT("own_queues", launches(false));
    OCL_VARIANT("shared_queue", launches(true));
    OCL_VARIANT("objects", objects());
    OCL_VARIANT("reference_count", reference_count());
    OCL_VARIANT("builds", builds());
    OCL_VARIANT("woken-user_event", woken(WAIT_FOR_USER_EVENT));
    OCL_VARIANT("woken-command", woken(WAIT_FOR_COMMAND));
    OCL_VARIANT("woken-finish", woken(FINISH));
    OCL_VARIANT("woken-flush_and_finish", woken(FLUSH_AND_FINISH));
    OCL_VARIANT("woken-read", woken(READ));
    OCL_VARIANT("woken-map", woken(MAP));
}

OCL_LIST_CASE(runtime_threads, "Calls the driver from several host threads at once.")

OCL_CLAUSE("Multiple Host Threads")
