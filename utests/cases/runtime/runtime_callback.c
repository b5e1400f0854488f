/* Clause: Event Objects, clSetEventCallback. */
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

#include <stdatomic.h>

enum { FAILURE = -5, MANY = 40 };
enum source { USER_EVENT, COMMAND };
enum moment { BEFORE, AFTER };

struct calls {
    atomic_int count;
    cl_int status;
    cl_event event;
};
/* Static, as a faulty driver may call after the case has ended. */
static struct calls calls[MANY];

static void CL_CALLBACK record(cl_event event, cl_int status, void *data)
{
    struct calls *recorded = data;
    recorded->event = event;
    recorded->status = status;
    recorded->count++;
}

static void listen_to(cl_event event, cl_int status, struct calls *recorded)
{
    recorded->count = 0;
    OCL_CALL(clSetEventCallback, event, status, record, recorded);
}

static const char *not_called(const struct calls *recorded)
{
    ocl_give_callback(recorded, CL_INT_MIN, CL_QUEUED);
    return "the callback had not been called";
}

static void assert_given(cl_int lowest, cl_int highest)
{
    if (calls->status >= lowest && calls->status <= highest)
        return;
    ocl_give_callback(calls, lowest, highest);
    OCL_FAIL("the callback was given %d, not %d%s", calls->status, highest,
             lowest < highest ? " or less" : "");
}

static void assert_called_once(const struct calls *recorded, cl_event event)
{
    OCL_AWAIT(recorded->count > 0, OCL_NOTICE_MILLISECONDS, not_called(recorded));
    OCL_ASSERT_EQUAL(recorded->count, 1);
    OCL_ASSERT(recorded->event == event);
}

static cl_event command_behind(cl_event gate, cl_command_queue on, cl_context context)
{
    static const cl_uint pattern = 1;
    cl_event *done = ocl_event();
    buf[0] = ocl_sample_buffer(context, 0);
    OCL_CALL(clEnqueueFillBuffer, on, buf[0], &pattern, sizeof pattern, 0, OCL_STATE_BYTES, 1,
             &gate, done);
    return *done;
}

static void on_status(enum source source, enum moment moment, cl_int status)
{
    cl_event gate = ocl_new_gate(ctx);
    cl_event event = source == COMMAND ? command_behind(gate, queue, ctx) : gate;
    int early_calls = 0;
    if (moment == BEFORE) {
        listen_to(event, status, calls);
        ocl_flush_and_pause(queue);
        early_calls = status == CL_SUBMITTED ? 0 : calls->count;
    }
    ocl_open_gate(gate);
    OCL_WAIT_FOR(event);
    if (moment == AFTER)
        listen_to(event, status, calls);

    OCL_ASSERT_EQUAL(early_calls, 0);
    ocl_flush_and_pause(queue);
    assert_called_once(calls, event);
    /* Before OpenCL 2.0 the callback could be given a later status than it asked for. */
    if (status == CL_COMPLETE || ocl_has_version(2, 0))
        OCL_CHECK("status")
            assert_given(status, status);
}

/* After a failure a context need not work, so this has one of its own. */
static void on_error(enum source source, enum moment moment)
{
    cl_context context = ocl_new_context();
    cl_command_queue own = ocl_new_queue(context, 0);
    cl_event gate = ocl_new_gate(context);
    cl_event event = source == COMMAND ? command_behind(gate, own, context) : gate;
    if (moment == BEFORE)
        listen_to(event, CL_COMPLETE, calls);
    ocl_flush_and_pause(own);
    OCL_SET_USER_EVENT_STATUS(gate, FAILURE);
    if (moment == AFTER)
        listen_to(event, CL_COMPLETE, calls);

    OCL_CHECK("called")
        assert_called_once(calls, event);
    if (calls->count > 0)
        OCL_CHECK("status")
            assert_given(source == USER_EVENT ? FAILURE : CL_INT_MIN,
                         source == USER_EVENT ? FAILURE : -1);
}

static void many_on_one_event(void)
{
    cl_event gate = ocl_new_gate(ctx), event = command_behind(gate, queue, ctx);
    for (int i = 0; i < MANY; i++)
        listen_to(event, CL_COMPLETE, &calls[i]);
    ocl_open_gate(gate);
    OCL_FINISH();
    for (int i = 0; i < MANY; i++)
        assert_called_once(&calls[i], event);
}

static void on_released_event(void)
{
    cl_event gate = ocl_new_gate(ctx), event = command_behind(gate, queue, ctx);
    listen_to(event, CL_COMPLETE, calls);
    OCL_CALL(clReleaseEvent, event);
    ocl_open_gate(gate);
    OCL_FINISH();
    assert_called_once(calls, event);
}

static void CL_CALLBACK open_next_gate(cl_event event, cl_int status, void *gate)
{
    (void)event;
    clSetUserEventStatus(gate, status);
}

enum { LEGS = 4 };

/* The evidence is the first callback that has not opened its gate. */
static const char *not_relayed(const cl_event gates[LEGS])
{
    int leg = 0;
    while (leg + 1 < LEGS && ocl_status_of(gates[leg]) == CL_COMPLETE)
        leg++;
    ocl_give_callback(gates[leg], CL_COMPLETE, CL_COMPLETE);
    return "the last callback had not come";
}

/* Nothing here waits in the driver, so the callbacks must come unprompted. */
static void relay(void)
{
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    OCL_WAIT_FOR(ocl_advance(sequence, queue, 1, NULL));
    OCL_CHECK("unprompted") {
        cl_event first_gate = ocl_new_gate(ctx), gate = first_gate, gates[LEGS];
        for (cl_uint leg = 0; leg < LEGS; leg++) {
            cl_event done = ocl_advance(sequence, queue, leg, gate);
            gate = gates[leg] = ocl_new_gate(ctx);
            OCL_CALL(clSetEventCallback, done, CL_COMPLETE, open_next_gate, gate);
        }
        OCL_FLUSH();
        ocl_open_gate(first_gate);
        OCL_AWAIT(ocl_status_of(gate) == CL_COMPLETE, OCL_NOTICE_MILLISECONDS, not_relayed(gates));
        ocl_assert_sequence(sequence, queue);
    }
}

struct later_read {
    cl_uint words[OCL_STATE_WORDS];
    cl_event *done;
};

static void CL_CALLBACK enqueue_read(cl_event event, cl_int status, void *data)
{
    struct later_read *read = data;
    clEnqueueReadBuffer(queue, buf[0], CL_FALSE, 0, OCL_STATE_BYTES, read->words, 0, NULL,
                        read->done);
    clFlush(queue);
    record(event, status, calls);
}

static void enqueues_more(void)
{
    static struct later_read read;
    read = (struct later_read){.done = ocl_event()};
    cl_event gate = ocl_new_gate(ctx), event = command_behind(gate, queue, ctx);
    calls->count = 0;
    OCL_CALL(clSetEventCallback, event, CL_COMPLETE, enqueue_read, &read);
    ocl_open_gate(gate);
    OCL_WAIT_FOR(event);
    assert_called_once(calls, event);
    OCL_WAIT_FOR(*read.done);
    OCL_ASSERT_EACH_EQUAL(i, OCL_STATE_WORDS, read.words[i], 1u);
}

static void CL_CALLBACK record_build(cl_program built, void *data)
{
    cl_build_status status = CL_BUILD_NONE;
    clGetProgramBuildInfo(built, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL);
    record(NULL, status, data);
}

/* Clause: Building Program Executables, pfn_notify. */
static void on_build(void)
{
    program = ocl_queueing_program(ctx);
    calls->count = 0;
    OCL_CALL(clBuildProgram, program, 1, &device, NULL, record_build, calls);
    OCL_AWAIT(calls->count > 0, OCL_WORK_MILLISECONDS, "the build had not been reported");
    assert_called_once(calls, NULL);
    OCL_ASSERT_EQUAL(calls->status, CL_BUILD_SUCCESS);
}

/* A user event starts as submitted and never runs. Once a command is terminated, calls on its
 * context are left to the driver, so there is no "command-after-error". */
static void runtime_callback(void)
{
    OCL_VARIANT("user-before-complete", on_status(USER_EVENT, BEFORE, CL_COMPLETE));
    OCL_VARIANT("user-before-error", on_error(USER_EVENT, BEFORE));
    OCL_VARIANT("user-after-complete", on_status(USER_EVENT, AFTER, CL_COMPLETE));
    OCL_VARIANT("user-after-error", on_error(USER_EVENT, AFTER));
    OCL_VARIANT("command-before-complete", on_status(COMMAND, BEFORE, CL_COMPLETE));
    OCL_VARIANT("command-before-running", on_status(COMMAND, BEFORE, CL_RUNNING));
    OCL_VARIANT("command-before-submitted", on_status(COMMAND, BEFORE, CL_SUBMITTED));
    OCL_VARIANT("command-before-error", on_error(COMMAND, BEFORE));
    OCL_VARIANT("command-after-complete", on_status(COMMAND, AFTER, CL_COMPLETE));
    OCL_VARIANT("command-after-running", on_status(COMMAND, AFTER, CL_RUNNING));
    OCL_VARIANT("command-after-submitted", on_status(COMMAND, AFTER, CL_SUBMITTED));
    OCL_VARIANT("many", many_on_one_event());
    OCL_VARIANT("released_event", on_released_event());
    OCL_VARIANT("relay", relay());
    OCL_VARIANT("enqueues_more", enqueues_more());
    OCL_VARIANT("build", on_build());
}

OCL_LIST_CASE(runtime_callback,
              "Registers event callbacks for each status, before and after it comes.")

OCL_CLAUSE("Event Objects")
