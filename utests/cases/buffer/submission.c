#include "submission.h"

static const struct {
    const char *name;
    bool blocking, gated, with_event;
} ways[SUBMISSION_WAYS] = {
    {"blocking", .blocking = true},
    {"awaited by its event", .with_event = true},
    {"awaited by clFinish", .blocking = false},
    {"blocking, with an event", .blocking = true, .with_event = true},
    {"behind a user event", .gated = true, .with_event = true},
};

struct submission submission_for(size_t turn)
{
    const size_t way = turn % SUBMISSION_WAYS;
    struct submission submission = {.name = ways[way].name, .blocking = ways[way].blocking};

    if (ways[way].with_event)
        submission.event = ocl_event();
    if (ways[way].gated) {
        submission.gate = ocl_alloc(sizeof *submission.gate);
        OCL_CREATE_USER_EVENT(*submission.gate);
    }
    return submission;
}

void await_submission(struct submission submission)
{
    if (submission.blocking)
        return;
    if (submission.gate)
        OCL_SET_USER_EVENT_STATUS(*submission.gate, CL_COMPLETE);
    if (submission.event)
        OCL_CALL(clWaitForEvents, 1, submission.event);
    else
        OCL_FINISH();
}

void assert_command_type(cl_event event, cl_command_type expected)
{
    cl_command_type type = 0;

    OCL_CALL(clWaitForEvents, 1, &event);
    OCL_CALL(clGetEventInfo, event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    if (type != expected)
        OCL_FAIL("the event's command type is 0x%X, expected 0x%X", type, expected);
}
