/* Any clGet...Info call in one form. Each answer is also checked for its size, and for bytes
 * written beyond it. */
#ifndef CLAFOUTIS_LIB_QUERY_H
#define CLAFOUTIS_LIB_QUERY_H

#include "utests/utest_helper.h"

struct ocl_queried {
    enum {
        OCL_OF_PLATFORM,
        OCL_OF_DEVICE,
        OCL_OF_CONTEXT,
        OCL_OF_QUEUE,
        OCL_OF_MEMORY,
        OCL_OF_IMAGE,
        OCL_OF_SAMPLER,
        OCL_OF_PROGRAM,
        OCL_OF_BUILD,
        OCL_OF_KERNEL,
        OCL_OF_GROUP,
        OCL_OF_ARGUMENT,
        OCL_OF_EVENT,
        OCL_OF_PIPE,
        OCL_OF_PROFILE,
        OCL_OF_COMMAND_BUFFER,
        OCL_OF_MUTABLE_COMMAND,
        OCL_OF_SEMAPHORE,
        OCL_OF_USM /* a pointer, in `ctx` */
    } call;
    void *object;
    cl_uint argument;
};
/* What is asked: OCL_OF(MEMORY, buf[0]), or OCL_OF(ARGUMENT, kernel, index). */
#define OCL_OF(kind, ...) ((struct ocl_queried){.call = OCL_OF_##kind, __VA_ARGS__})

cl_int ocl_query(struct ocl_queried of, cl_uint query, size_t capacity, void *answer, size_t *size);
/* An answer of any size, from ocl_alloc. */
void *ocl_answer(struct ocl_queried of, cl_uint query, size_t *size);
const char *ocl_answer_text(struct ocl_queried of, cl_uint query);
/* These also fail unless the answer has `size` bytes, and the driver has written them all. */
void *ocl_answer_of_size(struct ocl_queried of, cl_uint query, size_t size);
uint64_t ocl_answer_number(struct ocl_queried of, cl_uint query, size_t size);
void ocl_assert_answer(struct ocl_queried of, cl_uint query, const void *expected, size_t size);
void ocl_assert_empty_answer(struct ocl_queried of, cl_uint query);
void ocl_assert_text_answer(struct ocl_queried of, cl_uint query, const char *expected);
#define ocl_answer(...) OCL_AT(ocl_answer(__VA_ARGS__))
#define ocl_answer_text(...) OCL_AT(ocl_answer_text(__VA_ARGS__))
#define ocl_answer_of_size(...) OCL_AT(ocl_answer_of_size(__VA_ARGS__))
#define ocl_answer_number(...) OCL_AT(ocl_answer_number(__VA_ARGS__))

/* A row of one of the specification's tables of queries. */
struct ocl_query_row {
    const char *name;
    cl_uint query;
    /* A changing value may differ from one answer to the next. */
    enum {
        OCL_ONE_VALUE,
        OCL_CHANGING_VALUE,
        OCL_BOOLEAN_VALUE,
        OCL_ARRAY_VALUE,
        OCL_TEXT_VALUE
    } form;
    size_t element_size;
    int since; /* the first version that has it: 12 for OpenCL 1.2 */
};
#define OCL_QUERY_ROW(query, form, type, since)                                                    \
    {                                                                                              \
#query, query, OCL_##form##_VALUE, sizeof(type), since                                     \
    }
/* Asks each query for its size alone, and with exact, too much and too little room. The checks are
 * "sizes." and the query's name. In "nowhere." the first is asked for neither answer nor size. */
void ocl_check_query_sizes(struct ocl_queried of, const struct ocl_query_row *rows, size_t count);
#define OCL_CHECK_QUERY_SIZES(of, rows) OCL_AT(ocl_check_query_sizes(of, rows, OCL_COUNT(rows)))

/* A check named after the query: the answer is these values of that type, or that text. */
#define OCL_CHECK_ANSWER(of, query, type, ...)                                                     \
    OCL_CHECK(#query)                                                                              \
    OCL_AT(ocl_assert_answer(of, query, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})))
#define OCL_CHECK_EMPTY_ANSWER(of, query)                                                          \
    OCL_CHECK(#query)                                                                              \
    OCL_AT(ocl_assert_empty_answer(of, query))
#define OCL_CHECK_TEXT_ANSWER(of, query, expected)                                                 \
    OCL_CHECK(#query)                                                                              \
    OCL_AT(ocl_assert_text_answer(of, query, expected))

#endif
