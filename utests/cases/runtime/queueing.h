/* What the runtime cases share: queues, events, bounded waits and order-sensitive work. */
#ifndef CLAFOUTIS_CASES_RUNTIME_QUEUEING_H
#define CLAFOUTIS_CASES_RUNTIME_QUEUEING_H

#include "utests/utest_helper.h"

/* The size of every launch and most buffers here, so that a driver compiles each kernel once. */
enum { STATE_WORDS = 64, STATE_BYTES = STATE_WORDS * sizeof(cl_uint) };

/* Skips the case if the device lacks one of the properties. */
cl_command_queue new_queue(cl_command_queue_properties properties);
cl_command_queue new_queue_in(cl_context context);
cl_context new_context(void);
/* A user event, which holds commands back until it is opened. */
cl_event new_gate(void);
void open_gate(cl_event gate);
cl_int status_of(cl_event event);
void wait_for(cl_event event);
/* Flushes, and leaves time for the driver to do what it should not. */
void tempt(cl_command_queue tempted);
/* Tempts the queue, checks that `held` has not started, and opens the gate. */
void assert_held_then_open(cl_command_queue tempted, cl_event held, cl_event gate);

void sleep_milliseconds(int milliseconds);
/* Polls are counted, not timed, so that a stalled machine does not use up the deadline. */
#define AWAIT(condition, milliseconds, complaint)                                                  \
    for (int polls = 0; !(condition); polls++) {                                                   \
        if (polls == (milliseconds))                                                               \
            OCL_FAIL("%s after %d ms", complaint, milliseconds);                                   \
        sleep_milliseconds(1);                                                                     \
    }
/* For news of something that has already happened, and for work that may need compiling. */
enum { NOTICE_MILLISECONDS = 1000, WORK_MILLISECONDS = 20000 };

/* Coarse-grained shared memory that is freed with the case, which it skips if there is none. */
void *new_svm(cl_svm_mem_flags flags, size_t bytes, cl_uint alignment);
void require_svm(cl_device_svm_capabilities capability);

/* A kernel of runtime_commands.cl. */
cl_kernel command_kernel(const char *name);
/* The same for another context, and not shared with other cases. */
cl_program build_commands_in(cl_context context, cl_device_id target);

/* A buffer that the kernel "advance" steps forward, beside the host's model of it. */
struct sequence {
    cl_kernel kernel;
    cl_mem state;
    cl_uint model[STATE_WORDS];
};
struct sequence new_sequence(void);
struct sequence new_sequence_of(cl_program built);
/* Enqueues one step, which waits for `after` unless that is NULL. Returns its event. */
cl_event advance(struct sequence *sequence, cl_command_queue on, cl_uint term, cl_event after);
void assert_sequence(const struct sequence *sequence, cl_command_queue on);

#endif
