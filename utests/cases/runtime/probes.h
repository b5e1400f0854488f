/* Cases made of one-line checks, each a variant of its own. The list of checks is a function that
 * runs twice: once to declare the variants, and once to run the chosen one. Objects are made by
 * calls inside a check, so only that check pays for them. */
#ifndef CLAFOUTIS_CASES_RUNTIME_PROBES_H
#define CLAFOUTIS_CASES_RUNTIME_PROBES_H

#include "queries.h"
#include "queueing.h"

void declare_probes(void (*list)(void));
bool probe_is_chosen(const char *name);

#define PROBE_CASE(list, description)                                                              \
    OCL_CASE(list, description)                                                                    \
    {                                                                                              \
        declare_probes(list);                                                                      \
    }
#define PROBE(name, ...) (probe_is_chosen(name) ? (void)(__VA_ARGS__) : (void)0)

/* The section of the specification that requires the errors that follow. */
void errors_of_clause(const char *title);
/* Stands for the error where the conditions of two hold: the specification puts neither first. */
cl_int either_error(cl_int error, cl_int other);
void assert_refusal(const char *file, int line, const char *call, cl_int status, cl_int expected);
#define ASSERT_REFUSAL(...) assert_refusal(__FILE__, __LINE__, __VA_ARGS__)

/* The call must fail with that error. */
#define REFUSED(name, error, function, ...)                                                        \
    PROBE(name, ASSERT_REFUSAL(#function, function(__VA_ARGS__), error))

/* The same for a call that returns an object and takes the status last. */
cl_int *creation_status(void);
void assert_not_created(const char *file, int line, const char *call, const void *object,
                        cl_int expected);
#define NOT_CREATED(name, error, function, ...)                                                    \
    PROBE(name, assert_not_created(__FILE__, __LINE__, #function,                                  \
                                   function(__VA_ARGS__, creation_status()), error))

#define NO_EVENTS 0, NULL, NULL
#define SIZES(...) ((const size_t[]){__VA_ARGS__})
enum { UNKNOWN_NAME = 0x0fff, IMAGE_SIDE = 8 };

/* Room for whatever a call that should be refused might read or write. */
void *scratch_memory(void);
/* Of STATE_BYTES bytes. */
cl_mem some_buffer(cl_mem_flags flags);
cl_mem foreign_buffer(void);
cl_event foreign_event(void);
/* Of IMAGE_SIDE by IMAGE_SIDE pixels of 4 bytes. */
cl_mem some_image(cl_mem_flags flags);
/* `ctx`, on a device that has images. */
cl_context image_context(void);
cl_sampler some_sampler(void);
/* The smallest offset of a sub-buffer but 0. */
size_t sub_buffer_step(void);
/* A buffer of 4 such steps, and the second step of one. */
cl_mem parent_buffer(cl_mem_flags flags);
cl_mem sub_buffer_of(cl_mem parent);
cl_program unbuilt_program(const char *source);
/* A kernel of runtime_arguments.cl. */
cl_kernel argument_kernel(const char *name);
/* The event of a command that has completed. */
cl_event finished_event(cl_command_queue on);

#endif
