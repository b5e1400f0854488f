/* Queues, user events, bounded waits, and work whose result shows the order that it ran in. */
#ifndef CLAFOUTIS_LIB_QUEUEING_H
#define CLAFOUTIS_LIB_QUEUEING_H

#include "utests/utest_helper.h"

#define OCL_NO_EVENTS 0, NULL, NULL
#define OCL_OUT_OF_ORDER CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE

cl_context ocl_new_context(void);
/* Skips if the device lacks one of the properties. */
cl_command_queue ocl_new_queue(cl_context context, cl_command_queue_properties properties);
/* A gate is a user event, which holds commands back until it is opened. */
cl_event ocl_new_gate(cl_context context);
cl_event ocl_open_gate(cl_event gate);
/* Another thread sets the status after a pause, in which the caller can block in the driver.
 * Returns the earliest ocl_now() at which that happens. */
double ocl_set_gate_later(cl_event gate, cl_int status);
/* Fails unless that time has come: `what` has ended, which should have waited for the gate. */
void ocl_assert_waited(double earliest, const char *what);
cl_int ocl_status_of(cl_event event);
#define OCL_WAIT_FOR(event) OCL_CALL(clWaitForEvents, 1, (cl_event[]){event})
/* Flushes, and leaves time for the driver to do what it should not. */
void ocl_flush_and_pause(cl_command_queue on);
/* Does that, opens the gate, and fails if `held` had started before. */
void ocl_assert_held_then_open(cl_command_queue on, cl_event held, cl_event gate);

void ocl_sleep(int milliseconds);
/* Polls are counted, not timed, so that a stalled machine does not use up the deadline. */
#define OCL_AWAIT(condition, milliseconds, complaint)                                              \
    for (int ocl_polls = 0; !(condition); ocl_polls++, ocl_sleep(1))                               \
        if (ocl_polls == (milliseconds))                                                           \
    OCL_FAIL("%s after %d ms", complaint, milliseconds)
/* For news of something that has already happened, and for work that may need compiling. */
enum { OCL_NOTICE_MILLISECONDS = 1000, OCL_WORK_MILLISECONDS = 20000 };

/* The size of every launch and most buffers here, so that a driver compiles each kernel once. */
enum { OCL_STATE_WORDS = 64, OCL_STATE_BYTES = OCL_STATE_WORDS * sizeof(cl_uint) };

/* A buffer that the kernel "advance" of queueing.cl steps forward, beside the host's model of it.
 */
struct ocl_sequence {
    cl_kernel kernel;
    cl_mem state;
    cl_uint model[OCL_STATE_WORDS];
};
/* An unbuilt program of queueing.cl. Skips on a device without a compiler. */
cl_program ocl_queueing_program(cl_context context);
/* `built` is such a program, or NULL for the one that all cases share. */
struct ocl_sequence *ocl_new_sequence(cl_program built);
/* Enqueues one step, which waits for `after` unless that is NULL. Returns its event. */
cl_event ocl_advance(struct ocl_sequence *sequence, cl_command_queue on, cl_uint term,
                     cl_event after);
/* The same step in the model alone, for a launch that the case makes in another way. */
void ocl_advance_model(struct ocl_sequence *sequence, cl_uint term);
void ocl_assert_sequence(const struct ocl_sequence *sequence, cl_command_queue on);

#define ocl_new_context() OCL_AT(ocl_new_context())
#define ocl_new_queue(...) OCL_AT(ocl_new_queue(__VA_ARGS__))
#define ocl_new_gate(...) OCL_AT(ocl_new_gate(__VA_ARGS__))
#define ocl_open_gate(...) OCL_AT(ocl_open_gate(__VA_ARGS__))
#define ocl_set_gate_later(...) OCL_AT(ocl_set_gate_later(__VA_ARGS__))
#define ocl_assert_waited(...) OCL_AT(ocl_assert_waited(__VA_ARGS__))
#define ocl_status_of(...) OCL_AT(ocl_status_of(__VA_ARGS__))
#define ocl_flush_and_pause(...) OCL_AT(ocl_flush_and_pause(__VA_ARGS__))
#define ocl_assert_held_then_open(...) OCL_AT(ocl_assert_held_then_open(__VA_ARGS__))
#define ocl_queueing_program(...) OCL_AT(ocl_queueing_program(__VA_ARGS__))
#define ocl_new_sequence(...) OCL_AT(ocl_new_sequence(__VA_ARGS__))
#define ocl_advance(...) OCL_AT(ocl_advance(__VA_ARGS__))
#define ocl_assert_sequence(...) OCL_AT(ocl_assert_sequence(__VA_ARGS__))

#endif
