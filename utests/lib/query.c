#include "utests/lib/query.h"

#include "utests/lib/guarded.h"

cl_int ocl_query(struct ocl_queried of, cl_uint query, size_t capacity, void *answer, size_t *size)
{
    void *object = of.object;
    switch (of.call) {
    case OCL_OF_PLATFORM:
        return clGetPlatformInfo(object, query, capacity, answer, size);
    case OCL_OF_DEVICE:
        return clGetDeviceInfo(object, query, capacity, answer, size);
    case OCL_OF_CONTEXT:
        return clGetContextInfo(object, query, capacity, answer, size);
    case OCL_OF_QUEUE:
        return clGetCommandQueueInfo(object, query, capacity, answer, size);
    case OCL_OF_MEMORY:
        return clGetMemObjectInfo(object, query, capacity, answer, size);
    case OCL_OF_IMAGE:
        return clGetImageInfo(object, query, capacity, answer, size);
    case OCL_OF_SAMPLER:
        return clGetSamplerInfo(object, query, capacity, answer, size);
    case OCL_OF_PROGRAM:
        return clGetProgramInfo(object, query, capacity, answer, size);
    case OCL_OF_BUILD:
        return clGetProgramBuildInfo(object, device, query, capacity, answer, size);
    case OCL_OF_KERNEL:
        return clGetKernelInfo(object, query, capacity, answer, size);
    case OCL_OF_GROUP:
        return clGetKernelWorkGroupInfo(object, device, query, capacity, answer, size);
    case OCL_OF_ARGUMENT:
        return clGetKernelArgInfo(object, of.argument, query, capacity, answer, size);
    case OCL_OF_EVENT:
        return clGetEventInfo(object, query, capacity, answer, size);
    case OCL_OF_COMMAND_BUFFER:
        return OCL_EXT(clGetCommandBufferInfoKHR)(object, query, capacity, answer, size);
    case OCL_OF_MUTABLE_COMMAND:
        return OCL_EXT(clGetMutableCommandInfoKHR)(object, query, capacity, answer, size);
    case OCL_OF_SEMAPHORE:
        return OCL_EXT(clGetSemaphoreInfoKHR)(object, query, capacity, answer, size);
    case OCL_OF_USM:
        return OCL_EXT(clGetMemAllocInfoINTEL)(ctx, object, query, capacity, answer, size);
    case OCL_OF_PIPE:
        return clGetPipeInfo(object, query, capacity, answer, size);
    case OCL_OF_PROFILE:
        break;
    }
    return clGetEventProfilingInfo(object, query, capacity, answer, size);
}

/* ocl_alloc's guards catch an answer that is longer than the driver said. */
void *(ocl_answer)(struct ocl_queried of, cl_uint query, size_t *size)
{
    size_t size_with_answer = SIZE_MAX;
    *size = SIZE_MAX;
    OCL_CALL(ocl_query, of, query, 0, NULL, size);
    if (*size == SIZE_MAX)
        ocl_give_range(NULL, size, sizeof *size, 0, SIZE_MAX - 1);
    OCL_ASSERTM(*size != SIZE_MAX, "the size of the answer was not given");
    void *answer = memset(ocl_alloc(ocl_max(*size, 1)), OCL_POISON, *size);
    if (*size > 0) {
        OCL_CALL(ocl_query, of, query, *size, answer, &size_with_answer);
        OCL_ASSERT_EQUAL(size_with_answer, *size);
    }
    return answer;
}

static const char *text_and_size(struct ocl_queried of, cl_uint query, size_t *size)
{
    const char *text = ocl_answer(of, query, size);
    if (memchr(text, '\0', *size))
        return text;
    if (*size)
        ocl_give_range(NULL, &text[*size - 1], 1, 0, 0);
    else
        ocl_give_range(NULL, size, sizeof *size, 1, SIZE_MAX);
    OCL_FAIL("the answer, of %zu bytes, is not a null-terminated string", *size);
}

const char *(ocl_answer_text)(struct ocl_queried of, cl_uint query)
{
    return text_and_size(of, query, &(size_t){0});
}

/* A byte that keeps two different fillings was not written. */
void *(ocl_answer_of_size)(struct ocl_queried of, cl_uint query, size_t size)
{
    enum { FILLING = 0x5a };
    size_t answer_size;
    uint8_t *answer = ocl_answer(of, query, &answer_size);
    if (answer_size != size)
        ocl_give_range(NULL, &answer_size, sizeof answer_size, size, size);
    OCL_ASSERT_EQUAL(answer_size, size);
    uint8_t *again = memset(ocl_alloc(size), FILLING, size);
    OCL_CALL(ocl_query, of, query, size, again, NULL);
    for (size_t i = 0; i < size; i++)
        if (answer[i] == OCL_POISON && again[i] == FILLING)
            OCL_FAIL("byte %zu of the answer's %zu was never written", i, size);
    return answer;
}

static uint64_t as_number(const void *answer, size_t size)
{
    return size == sizeof(cl_uint) ? *(const cl_uint *)answer : *(const cl_ulong *)answer;
}

uint64_t(ocl_answer_number)(struct ocl_queried of, cl_uint query, size_t size)
{
    return as_number(ocl_answer_of_size(of, query, size), size);
}

void ocl_assert_answer(struct ocl_queried of, cl_uint query, const void *expected, size_t size)
{
    const void *answer = ocl_answer_of_size(of, query, size);
    if ((size == sizeof(cl_uint) || size == sizeof(cl_ulong)) &&
        memcmp(answer, expected, size) != 0) {
        ocl_give_range(NULL, answer, size, as_number(expected, size), as_number(expected, size));
        OCL_FAIL("the answer is %#jx, not %#jx", (uintmax_t)as_number(answer, size),
                 (uintmax_t)as_number(expected, size));
    }
    OCL_ASSERT_BYTES(answer, expected, size);
}

void ocl_assert_text_answer(struct ocl_queried of, cl_uint query, const char *expected)
{
    size_t size, same = 0;
    const char *answer = text_and_size(of, query, &size);
    if (strcmp(answer, expected) == 0)
        return;
    while (answer[same] == expected[same])
        same++;
    if (size <= strlen(expected))
        ocl_give_range(NULL, &size, sizeof size, strlen(expected) + 1, SIZE_MAX);
    else
        ocl_give_range(NULL, &answer[same], 1, expected[same], expected[same]);
    OCL_FAIL("the answer is \"%s\", not \"%s\"", answer, expected);
}

void ocl_assert_empty_answer(struct ocl_queried of, cl_uint query)
{
    size_t size;
    ocl_answer(of, query, &size);
    if (size)
        ocl_give_range(NULL, &size, sizeof size, 0, 0);
    OCL_ASSERT_EQUAL(size, 0);
}

static void assert_form(struct ocl_queried of, const struct ocl_query_row *row, size_t size)
{
    if (row->form == OCL_TEXT_VALUE)
        ocl_answer_text(of, row->query);
    else if (row->form == OCL_ARRAY_VALUE)
        OCL_ASSERT_EQUAL(size % row->element_size, 0);
    else if (row->form == OCL_BOOLEAN_VALUE)
        OCL_ASSERT(ocl_answer_number(of, row->query, sizeof(cl_bool)) <= CL_TRUE);
    else
        ocl_answer_of_size(of, row->query, row->element_size);
}

static void assert_sizes(struct ocl_queried of, const struct ocl_query_row *row)
{
    enum { SPARE = 24 };
    size_t size, *given = OCL_SIZES(SIZE_MAX);
    const void *answer = ocl_answer(of, row->query, &size);
    assert_form(of, row, size);

    /* A check of its own, since a driver that gets it wrong does so for every query. */
    OCL_CHECK("room_without_place") {
        ocl_trying("room, but no place for the answer");
        OCL_CALL(ocl_query, of, row->query, 1, NULL, given);
        OCL_ASSERT_EQUAL(*given, size);
    }
    /* Room for nothing may count as less than the answer's type, even where that is an empty list.
     */
    for (size_t spare = size ? 0 : SPARE; spare <= SPARE; spare += SPARE) {
        ocl_trying("room for %zu bytes more than the answer", spare);
        void *again = ocl_guarded(size + spare);
        *given = SIZE_MAX;
        OCL_CALL(ocl_query, of, row->query, size + spare, again, given);
        OCL_ASSERT_EQUAL(*given, size);
        /* Names in arrays, and texts, may have anything after their end. */
        if (row->form == OCL_TEXT_VALUE)
            OCL_ASSERT_BYTES(again, answer, strlen(answer) + 1);
        else if (row->form != OCL_CHANGING_VALUE && row->element_size != sizeof(cl_name_version))
            OCL_ASSERT_BYTES(again, answer, size);
    }
    ocl_trying("room for a byte less than the answer");
    if (size > 1)
        OCL_ASSERT_ERROR(ocl_query(of, row->query, size - 1, ocl_guarded(size), NULL),
                         CL_INVALID_VALUE, "the query's errors, for param_value_size");
}

void ocl_check_query_sizes(struct ocl_queried of, const struct ocl_query_row *rows, size_t count)
{
    for (const struct ocl_query_row *row = rows; row < rows + count; row++)
        if (ocl_has_version(row->since / 10, row->since % 10))
            OCL_CHECK("sizes.%s", row->name)
                assert_sizes(of, row);
    OCL_CHECK("nowhere.%s", rows->name)
        OCL_ASSERT_ERROR(ocl_query(of, rows->query, 0, NULL, NULL), CL_SUCCESS,
                         "the query's param_value and param_value_size_ret, which may be NULL");
}
