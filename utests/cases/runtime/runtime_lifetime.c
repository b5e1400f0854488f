/* An object lives until its count is 0 and nothing uses it. Clauses: each clRelease... call. */
#include "utests/lib/building.h"
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

#include <stdatomic.h>

/* A count may be stale, and may include references of the driver's own. So it must cover those
 * that the case holds, and come down again in the end. */
#define COUNTED(name, Type, kind, query, made)                                                     \
    if (ocl_is_variant("count-" name)) {                                                           \
        const struct ocl_queried of = OCL_OF(kind, made);                                          \
        const cl_uint count = REFERENCES(of, query);                                               \
        OCL_ASSERT(count >= 1);                                                                    \
        for (cl_uint i = 0; i < count; i++)                                                        \
            OCL_CALL(clRetain##Type, of.object);                                                   \
        OCL_ASSERT(REFERENCES(of, query) > count);                                                 \
        for (cl_uint i = 0; i < count; i++)                                                        \
            OCL_CALL(clRelease##Type, of.object);                                                  \
        OCL_AWAIT(REFERENCES(of, query) <= count, OCL_NOTICE_MILLISECONDS,                         \
                  "the count had not fallen");                                                     \
    }
#define REFERENCES(of, query) ocl_answer_number(of, query, sizeof(cl_uint))

static void counts(void)
{
    COUNTED("context", Context, CONTEXT, CL_CONTEXT_REFERENCE_COUNT, ocl_new_context())
    COUNTED("queue", CommandQueue, QUEUE, CL_QUEUE_REFERENCE_COUNT, ocl_new_queue(ctx, 0))
    COUNTED("buffer", MemObject, MEMORY, CL_MEM_REFERENCE_COUNT, ocl_sample_buffer(ctx, 0))
    COUNTED("sub_buffer", MemObject, MEMORY, CL_MEM_REFERENCE_COUNT,
            ocl_sample_part(ocl_sample_parent(0)))
    COUNTED("image", MemObject, MEMORY, CL_MEM_REFERENCE_COUNT, ocl_sample_image(CL_MEM_READ_ONLY))
    COUNTED("sampler", Sampler, SAMPLER, CL_SAMPLER_REFERENCE_COUNT, ocl_sample_sampler())
    COUNTED("program", Program, PROGRAM, CL_PROGRAM_REFERENCE_COUNT, ocl_program_from_source("\n"))
    COUNTED("kernel", Kernel, KERNEL, CL_KERNEL_REFERENCE_COUNT, ocl_sample_kernel("plain"))
    COUNTED("event", Event, EVENT, CL_EVENT_REFERENCE_COUNT, ocl_open_gate(ocl_new_gate(ctx)))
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
    ocl_flush_and_pause(queue);
    OCL_ASSERT_EQUAL(destructions, 0);
}

static const char *not_destroyed(void)
{
    ocl_give_callback(&ranks[0], 0, 0);
    return "the destructor callbacks had not come";
}

static void assert_destroyed(void)
{
    OCL_AWAIT(destructions >= (int)OCL_COUNT(ranks), OCL_NOTICE_MILLISECONDS, not_destroyed());
    ocl_flush_and_pause(queue);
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
    cl_context context = ocl_new_context();
    cl_command_queue own = ocl_new_queue(context, 0);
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
    const size_t step = ocl_base_alignment();
    const char *contents = ocl_random_bytes(4 * step);
    cl_mem parent = watched(ocl_input_buffer(contents, 4 * step)), part = ocl_sample_part(parent);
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
    cl_mem buffer = watched(ocl_sample_buffer(ctx, 0));
    ocl_sample_kernel("plain");
    OCL_ARG(0, buffer);
    OCL_CALL(clReleaseMemObject, buffer);
    OCL_CHECK("destroyed")
        assert_destroyed();
}

/* Clause: clReleaseKernel. A program refuses a build only while it has a kernel. A driver may
 * count the launch's own event as a user of the kernel, so only a later command's event is held. */
static void event_does_not_keep_kernel(void)
{
    cl_program built = ocl_built(ocl_queueing_program(ctx), NULL);
    struct ocl_sequence *sequence = ocl_new_sequence(built);
    cl_event launch = ocl_advance(sequence, queue, 1, NULL);
    cl_event *later = ocl_event();
    OCL_CALL(clEnqueueMarkerWithWaitList, queue, 1, &launch, later);
    OCL_WAIT_FOR(*later);
    OCL_CALL(clReleaseEvent, launch);
    OCL_CALL(clReleaseKernel, sequence->kernel);
    OCL_CHECK("destroyed")
        OCL_AWAIT(clBuildProgram(built, 1, &device, NULL, NULL, NULL) == CL_SUCCESS,
                  OCL_NOTICE_MILLISECONDS, "a program without kernels could not be built again");
}

/* Releasing while a user event is pending is undefined, so real work keeps the queue busy. */
enum released { BUFFER, KERNEL_AND_PROGRAM, QUEUE, EVENTS };

static void released_while_in_use(enum released what)
{
    cl_program built = ocl_queueing_program(ctx);
    OCL_CALL(clBuildProgram, built, 1, &device, NULL, NULL, NULL);
    cl_command_queue own = ocl_new_queue(ctx, 0);
    struct ocl_sequence *sequence = ocl_new_sequence(built);
    cl_uint *state = ocl_alloc_zeroed(OCL_STATE_BYTES);
    cl_event *done = ocl_event();
    for (cl_uint step = 0; step < 200; step++) {
        cl_event advanced = ocl_advance(sequence, own, step, NULL);
        if (what == EVENTS)
            OCL_CALL(clReleaseEvent, advanced);
    }
    OCL_CALL(clEnqueueReadBuffer, own, sequence->state, CL_FALSE, 0, OCL_STATE_BYTES, state, 0,
             NULL, done);
    if (what == BUFFER)
        OCL_CALL(clReleaseMemObject, sequence->state);
    if (what == QUEUE)
        OCL_CALL(clReleaseCommandQueue, own);
    if (what == KERNEL_AND_PROGRAM) {
        OCL_CALL(clReleaseProgram, built);
        OCL_CALL(clReleaseKernel, sequence->kernel);
    }
    /* Memory that was freed too early is likely to be handed out again here. */
    for (int i = 0; i < 8; i++)
        ocl_sample_buffer(ctx, 0);
    OCL_WAIT_FOR(*done);
    OCL_ASSERT_EACH_EQUAL(i, OCL_STATE_WORDS, state[i], sequence->model[i]);
}

static void runtime_lifetime(void)
{
    counts();
    OCL_VARIANT("destructors-buffer", destructors(ocl_sample_buffer(ctx, 0)));
    OCL_VARIANT("destructors-sub_buffer", destructors(ocl_sample_part(ocl_sample_parent(0))));
    OCL_VARIANT("destructors-image", destructors(ocl_sample_image(CL_MEM_READ_ONLY)));
    OCL_VARIANT("destructors-context", context_outlives_its_queue());
    OCL_VARIANT("destructors-parent", parent_outlives_its_part());
    OCL_VARIANT("destructors-argument", argument_is_not_retained());
    OCL_VARIANT("destructors-kernel", event_does_not_keep_kernel());
    OCL_VARIANT("in_use-buffer", released_while_in_use(BUFFER));
    OCL_VARIANT("in_use-kernel", released_while_in_use(KERNEL_AND_PROGRAM));
    OCL_VARIANT("in_use-queue", released_while_in_use(QUEUE));
    OCL_VARIANT("in_use-events", released_while_in_use(EVENTS));
}

OCL_LIST_CASE(runtime_lifetime, "Counts references, and releases objects that are still in use.")

OCL_CLAUSE("Retaining and Releasing Memory Objects; Retaining and Releasing Program Objects; Event "
           "Objects")
