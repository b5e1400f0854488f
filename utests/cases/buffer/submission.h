/* The ways to submit a command and learn that it has finished. */
#ifndef CLAFOUTIS_CASES_SUBMISSION_H
#define CLAFOUTIS_CASES_SUBMISSION_H

#include "utests/utest_helper.h"

enum { SUBMISSION_WAYS = 5 };

struct submission {
    const char *name;
    cl_bool blocking;
    cl_event *gate;  /* a user event that holds the command back until it is awaited, or NULL */
    cl_event *event; /* or NULL */
    struct watchdog *watchdog; /* opens the gate if the enqueue call itself waits for it */
};

/* The last three arguments of an enqueue call. */
#define SUBMISSION_EVENTS(submission)                                                              \
    (submission).gate != NULL, (submission).gate, (submission).event

/* Successive turns go round the ways. */
struct submission submission_for(size_t turn);
/* Does nothing after a blocking call, so that one which returns early shows. */
void await_submission(struct submission submission);

void assert_command_type(cl_event event, cl_command_type expected);

#endif
