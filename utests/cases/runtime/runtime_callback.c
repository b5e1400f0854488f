/* Clause: Event Objects, clSetEventCallback. */
#include "queueing.h"

#include <stdatomic.h>

enum { FAILURE = -5, MANY = 40 };
enum subject { USER_EVENT, COMMAND };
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

static void assert_called_once(const struct calls *recorded, cl_event event)
{
    AWAIT(recorded->count > 0, NOTICE_MILLISECONDS, "the callback had not been called");
    OCL_ASSERT_EQUAL(recorded->count, 1);
    OCL_ASSERT(recorded->event == event);
}

static cl_event command_behind(cl_event gate, cl_command_queue on, cl_context context)
{
    static const cl_uint pattern = 1;
    cl_event *done = ocl_event();
    OCL_CALL2(clCreateBuffer, buf[0], context, CL_MEM_READ_WRITE, STATE_BYTES, NULL);
    OCL_CALL(clEnqueueFillBuffer, on, buf[0], &pattern, sizeof pattern, 0, STATE_BYTES, 1, &gate,
             done);
    return *done;
}

static void runtime_callback(void)
{
    const cl_int status = ocl_axis(2);
    cl_event gate = new_gate();
    cl_event event = ocl_axis(0) == COMMAND ? command_behind(gate, queue, ctx) : gate;
    int early_calls = 0;
    if (ocl_axis(1) == BEFORE) {
        listen_to(event, status, calls);
        tempt(queue);
        early_calls = status == CL_SUBMITTED ? 0 : calls->count;
    }
    open_gate(gate);
    wait_for(event);
    if (ocl_axis(1) == AFTER)
        listen_to(event, status, calls);

    OCL_ASSERT_EQUAL(early_calls, 0);
    tempt(queue);
    assert_called_once(calls, event);
    /* Before OpenCL 2.0 the callback could be given a later status than it asked for. */
    if (status == CL_COMPLETE || ocl_has_version(2, 0))
        OCL_ASSERT_EQUAL(calls->status, status);
}

/* After a failure a context need not work, so this has one of its own. */
static void on_error(void)
{
    cl_context context = new_context();
    cl_command_queue own = new_queue_in(context);
    cl_event gate;
    OCL_CALL2(clCreateUserEvent, gate, context);
    cl_event event = ocl_axis(0) == COMMAND ? command_behind(gate, own, context) : gate;
    if (ocl_axis(1) == BEFORE)
        listen_to(event, CL_COMPLETE, calls);
    tempt(own);
    OCL_SET_USER_EVENT_STATUS(gate, FAILURE);
    if (ocl_axis(1) == AFTER)
        listen_to(event, CL_COMPLETE, calls);

    assert_called_once(calls, event);
    if (event == gate)
        OCL_ASSERT_EQUAL(calls->status, FAILURE);
    if (calls->status >= 0)
        OCL_FAIL("the callback of a terminated command was given %d, not an error", calls->status);
}

static void many_on_one_event(void)
{
    cl_event gate = new_gate(), event = command_behind(gate, queue, ctx);
    for (int i = 0; i < MANY; i++)
        listen_to(event, CL_COMPLETE, &calls[i]);
    open_gate(gate);
    OCL_FINISH();
    for (int i = 0; i < MANY; i++)
        assert_called_once(&calls[i], event);
}

static void on_released_event(void)
{
    cl_event gate = new_gate(), event = command_behind(gate, queue, ctx);
    listen_to(event, CL_COMPLETE, calls);
    OCL_CALL(clReleaseEvent, event);
    open_gate(gate);
    OCL_FINISH();
    assert_called_once(calls, event);
}

static void CL_CALLBACK open_next_gate(cl_event event, cl_int status, void *gate)
{
    (void)event;
    clSetUserEventStatus(gate, status);
}

/* Nothing here waits in the driver, so the callbacks must come unprompted. */
static void relay(void)
{
    struct sequence sequence = new_sequence();
    wait_for(advance(&sequence, queue, 1, NULL));
    cl_event first_gate = new_gate(), gate = first_gate;
    for (cl_uint leg = 0; leg < 4; leg++) {
        cl_event done = advance(&sequence, queue, leg, gate);
        gate = new_gate();
        OCL_CALL(clSetEventCallback, done, CL_COMPLETE, open_next_gate, gate);
    }
    OCL_FLUSH();
    open_gate(first_gate);
    AWAIT(status_of(gate) == CL_COMPLETE, NOTICE_MILLISECONDS, "the last callback had not come");
    assert_sequence(&sequence, queue);
}

struct later_read {
    cl_uint words[STATE_WORDS];
    cl_event *done;
};

static void CL_CALLBACK enqueue_read(cl_event event, cl_int status, void *data)
{
    struct later_read *read = data;
    clEnqueueReadBuffer(queue, buf[0], CL_FALSE, 0, STATE_BYTES, read->words, 0, NULL, read->done);
    clFlush(queue);
    record(event, status, calls);
}

static void enqueues_more(void)
{
    static struct later_read read;
    read = (struct later_read){.done = ocl_event()};
    cl_event gate = new_gate(), event = command_behind(gate, queue, ctx);
    calls->count = 0;
    OCL_CALL(clSetEventCallback, event, CL_COMPLETE, enqueue_read, &read);
    open_gate(gate);
    wait_for(event);
    assert_called_once(calls, event);
    wait_for(*read.done);
    OCL_ASSERT_EACH_EQUAL(i, STATE_WORDS, read.words[i], 1u);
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
    const char *source = ocl_kernel_source("runtime_commands.cl");
    OCL_CALL2(clCreateProgramWithSource, program, ctx, 1, &source, NULL);
    calls->count = 0;
    OCL_CALL(clBuildProgram, program, 1, &device, NULL, record_build, calls);
    AWAIT(calls->count > 0, WORK_MILLISECONDS, "the build had not been reported");
    assert_called_once(calls, NULL);
    OCL_ASSERT_EQUAL(calls->status, CL_BUILD_SUCCESS);
}

OCL_CASE(runtime_callback, "Registers event callbacks for each status, before and after it comes.")
{
    static const char *const subjects[] = {"user", "command"}, *const moments[] = {"before",
                                                                                   "after"};
    static const char *const statuses[] = {
        [CL_COMPLETE] = "complete", [CL_RUNNING] = "running", [CL_SUBMITTED] = "submitted"};
    for (int subject = USER_EVENT; subject <= COMMAND; subject++)
        for (int moment = BEFORE; moment <= AFTER; moment++) {
            const char *stem = ocl_format("%s-%s", subjects[subject], moments[moment]);
            /* A user event starts as submitted and never runs. */
            const int earliest = subject == COMMAND ? CL_SUBMITTED : CL_COMPLETE;
            for (int status = CL_COMPLETE; status <= earliest; status++)
                OCL_UTEST(ocl_format("%s-%s", stem, statuses[status]),
                          .axes = {subject, moment, status});
            /* Once a command is terminated, calls on its context are left to the driver. */
            if (subject == USER_EVENT || moment == BEFORE)
                OCL_UTEST(ocl_format("%s-error", stem), .run = on_error, .axes = {subject, moment});
        }
    OCL_UTEST("many", .run = many_on_one_event);
    OCL_UTEST("released_event", .run = on_released_event);
    OCL_UTEST("relay", .run = relay);
    OCL_UTEST("enqueues_more", .run = enqueues_more);
    OCL_UTEST("build", .run = on_build);
}
