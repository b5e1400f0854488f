/* An object lives until its count is 0 and nothing uses it. Clauses: each clRelease... call. */
#include "probes.h"

#include <stdatomic.h>

static cl_uint references(struct queried subject, cl_uint query)
{
    return number_from(subject, query, sizeof(cl_uint));
}

/* Only the change is asserted: a driver may count references of its own. */
#define COUNTED(name, Type, of, query, made)                                                       \
    if (probe_is_chosen("count-" name)) {                                                          \
        void *object = made;                                                                       \
        const cl_uint count = references(of(object), query);                                       \
        OCL_ASSERT(count >= 1);                                                                    \
        OCL_CALL(clRetain##Type, object);                                                          \
        OCL_ASSERT_EQUAL(references(of(object), query), count + 1);                                \
        OCL_CALL(clRelease##Type, object);                                                         \
        OCL_ASSERT_EQUAL(references(of(object), query), count);                                    \
    }

static void counts(void)
{
    COUNTED("context", Context, of_context, CL_CONTEXT_REFERENCE_COUNT, new_context())
    COUNTED("queue", CommandQueue, of_queue, CL_QUEUE_REFERENCE_COUNT, new_queue(0))
    COUNTED("buffer", MemObject, of_memory, CL_MEM_REFERENCE_COUNT, some_buffer(0))
    COUNTED("sub_buffer", MemObject, of_memory, CL_MEM_REFERENCE_COUNT,
            sub_buffer_of(parent_buffer(0)))
    COUNTED("image", MemObject, of_memory, CL_MEM_REFERENCE_COUNT, some_image(CL_MEM_READ_ONLY))
    COUNTED("sampler", Sampler, of_sampler, CL_SAMPLER_REFERENCE_COUNT, some_sampler())
    COUNTED("program", Program, of_program, CL_PROGRAM_REFERENCE_COUNT, unbuilt_program("\n"))
    COUNTED("kernel", Kernel, of_kernel, CL_KERNEL_REFERENCE_COUNT, command_kernel("advance"))
    COUNTED("event", Event, of_event, CL_EVENT_REFERENCE_COUNT, foreign_event())
}

/* Static, as a faulty driver may call after the case has ended. */
static atomic_int destructions;
static atomic_int ranks[3]; /* 1 for the callback that came first */

static void CL_CALLBACK note_destruction(cl_mem object, void *rank)
{
    (void)object;
    *(atomic_int *)rank = ++destructions;
}

static cl_mem watched(cl_mem object)
{
    destructions = 0;
    for (size_t i = 0; i < OCL_COUNT(ranks); i++)
        OCL_CALL(clSetMemObjectDestructorCallback, object, note_destruction, &ranks[i]);
    return object;
}

static void assert_alive(void)
{
    tempt(queue);
    OCL_ASSERT_EQUAL(destructions, 0);
}

static void assert_destroyed(void)
{
    AWAIT(destructions >= (int)OCL_COUNT(ranks), NOTICE_MILLISECONDS,
          "the destructor callbacks had not come");
    tempt(queue);
    /* They are called in the reverse of the order in which they were registered. */
    OCL_ASSERT_EACH_EQUAL(i, OCL_COUNT(ranks), ranks[i], (int)(OCL_COUNT(ranks) - i));
}

static void destructors(cl_mem object)
{
    OCL_CALL(clRetainMemObject, watched(object));
    OCL_CALL(clReleaseMemObject, object);
    assert_alive();
    OCL_CALL(clReleaseMemObject, object);
    assert_destroyed();
}

static void CL_CALLBACK note_context_destruction(cl_context context, void *rank)
{
    (void)context;
    note_destruction(NULL, rank);
}

static void context_outlives_its_queue(void)
{
    ocl_require_version(3, 0);
    cl_context context = new_context();
    cl_command_queue own = new_queue_in(context);
    destructions = 0;
    for (size_t i = 0; i < OCL_COUNT(ranks); i++)
        OCL_CALL(clSetContextDestructorCallback, context, note_context_destruction, &ranks[i]);
    OCL_CALL(clReleaseContext, context);
    assert_alive();
    OCL_CALL(clReleaseCommandQueue, own);
    assert_destroyed();
}

static void parent_outlives_its_part(void)
{
    const size_t step = sub_buffer_step();
    const char *contents = ocl_random_bytes(4 * step);
    cl_mem parent = watched(ocl_input_buffer(contents, 4 * step)), part = sub_buffer_of(parent);
    OCL_CALL(clReleaseMemObject, parent);
    assert_alive();
    OCL_ASSERT_BYTES(ocl_read(part), contents + step, step);
    OCL_CALL(clReleaseMemObject, part);
    OCL_FINISH();
    assert_destroyed();
}

/* Clause: Setting Kernel Arguments, which forbids a kernel to keep its arguments alive. */
static void argument_is_not_retained(void)
{
    cl_mem buffer = watched(some_buffer(0));
    command_kernel("advance");
    OCL_ARG(0, buffer);
    OCL_CALL(clReleaseMemObject, buffer);
    assert_destroyed();
}

/* Releasing while a user event is pending is undefined, so real work keeps the queue busy. */
enum released { BUFFER, KERNEL_AND_PROGRAM, QUEUE, EVENTS };

static void released_while_in_use(enum released what)
{
    cl_program built = build_commands_in(ctx, device);
    cl_command_queue own = new_queue(0);
    struct sequence sequence = new_sequence_of(built);
    cl_uint *state = ocl_alloc_zeroed(STATE_BYTES);
    cl_event *done = ocl_event();
    for (cl_uint step = 0; step < 200; step++) {
        cl_event advanced = advance(&sequence, own, step, NULL);
        if (what == EVENTS)
            OCL_CALL(clReleaseEvent, advanced);
    }
    OCL_CALL(clEnqueueReadBuffer, own, sequence.state, CL_FALSE, 0, STATE_BYTES, state, 0, NULL,
             done);
    if (what == BUFFER)
        OCL_CALL(clReleaseMemObject, sequence.state);
    if (what == QUEUE)
        OCL_CALL(clReleaseCommandQueue, own);
    if (what == KERNEL_AND_PROGRAM) {
        OCL_CALL(clReleaseProgram, built);
        OCL_CALL(clReleaseKernel, sequence.kernel);
    }
    /* Memory that was freed too early is likely to be handed out again here. */
    for (int i = 0; i < 8; i++)
        some_buffer(0);
    wait_for(*done);
    OCL_ASSERT_EACH_EQUAL(i, STATE_WORDS, state[i], sequence.model[i]);
}

static void runtime_lifetime(void)
{
    counts();
    PROBE("destructors-buffer", destructors(some_buffer(0)));
    PROBE("destructors-sub_buffer", destructors(sub_buffer_of(parent_buffer(0))));
    PROBE("destructors-image", destructors(some_image(CL_MEM_READ_ONLY)));
    PROBE("destructors-context", context_outlives_its_queue());
    PROBE("destructors-parent", parent_outlives_its_part());
    PROBE("destructors-argument", argument_is_not_retained());
    PROBE("in_use-buffer", released_while_in_use(BUFFER));
    PROBE("in_use-kernel", released_while_in_use(KERNEL_AND_PROGRAM));
    PROBE("in_use-queue", released_while_in_use(QUEUE));
    PROBE("in_use-events", released_while_in_use(EVENTS));
}

PROBE_CASE(runtime_lifetime, "Counts references, and releases objects that are still in use.")
