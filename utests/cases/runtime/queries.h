/* Any clGet...Info call in one form. Each answer is also checked for its size, and for bytes
 * written beyond it. */
#ifndef CLAFOUTIS_CASES_RUNTIME_QUERIES_H
#define CLAFOUTIS_CASES_RUNTIME_QUERIES_H

#include "utests/utest_helper.h"

struct queried {
    enum {
        OF_PLATFORM,
        OF_DEVICE,
        OF_CONTEXT,
        OF_QUEUE,
        OF_MEMORY,
        OF_SAMPLER,
        OF_PROGRAM,
        OF_BUILD,
        OF_KERNEL,
        OF_GROUP,
        OF_ARGUMENT,
        OF_EVENT,
        OF_PROFILE
    } kind;
    void *object;
    cl_uint argument;
};
#define of_platform() ((struct queried){OF_PLATFORM, platform, 0})
#define of_device(object) ((struct queried){OF_DEVICE, object, 0})
#define of_context(object) ((struct queried){OF_CONTEXT, object, 0})
#define of_queue(object) ((struct queried){OF_QUEUE, object, 0})
#define of_memory(object) ((struct queried){OF_MEMORY, object, 0})
#define of_sampler(object) ((struct queried){OF_SAMPLER, object, 0})
#define of_program(object) ((struct queried){OF_PROGRAM, object, 0})
#define of_build(object) ((struct queried){OF_BUILD, object, 0})
#define of_kernel(object) ((struct queried){OF_KERNEL, object, 0})
#define of_group(object) ((struct queried){OF_GROUP, object, 0})
#define of_argument(object, index) ((struct queried){OF_ARGUMENT, object, index})
#define of_event(object) ((struct queried){OF_EVENT, object, 0})
#define of_profile(object) ((struct queried){OF_PROFILE, object, 0})

cl_int ask_driver(struct queried subject, cl_uint query, size_t capacity, void *answer,
                  size_t *size);
void *answer_from(struct queried subject, cl_uint query, size_t *size);
/* For an answer whose type has `size` bytes: 4 or 8. */
uint64_t number_from(struct queried subject, cl_uint query, size_t size);
const char *text_from(struct queried subject, cl_uint query);

void assert_answer(struct queried subject, cl_uint query, const void *expected, size_t size);
void assert_text_answer(struct queried subject, cl_uint query, const char *expected);
#define ASSERT_ANSWER(subject, query, type, ...)                                                   \
    (ocl_trying(#query),                                                                           \
     assert_answer(subject, query, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})))
#define ASSERT_TEXT_ANSWER(subject, query, expected)                                               \
    (ocl_trying(#query), assert_text_answer(subject, query, expected))

#endif
