#include "queries.h"

cl_int ask_driver(struct queried subject, cl_uint query, size_t capacity, void *answer,
                  size_t *size)
{
    void *object = subject.object;
    switch (subject.kind) {
    case OF_PLATFORM:
        return clGetPlatformInfo(object, query, capacity, answer, size);
    case OF_DEVICE:
        return clGetDeviceInfo(object, query, capacity, answer, size);
    case OF_CONTEXT:
        return clGetContextInfo(object, query, capacity, answer, size);
    case OF_QUEUE:
        return clGetCommandQueueInfo(object, query, capacity, answer, size);
    case OF_MEMORY:
        return clGetMemObjectInfo(object, query, capacity, answer, size);
    case OF_SAMPLER:
        return clGetSamplerInfo(object, query, capacity, answer, size);
    case OF_PROGRAM:
        return clGetProgramInfo(object, query, capacity, answer, size);
    case OF_BUILD:
        return clGetProgramBuildInfo(object, device, query, capacity, answer, size);
    case OF_KERNEL:
        return clGetKernelInfo(object, query, capacity, answer, size);
    case OF_GROUP:
        return clGetKernelWorkGroupInfo(object, device, query, capacity, answer, size);
    case OF_ARGUMENT:
        return clGetKernelArgInfo(object, subject.argument, query, capacity, answer, size);
    case OF_EVENT:
        return clGetEventInfo(object, query, capacity, answer, size);
    case OF_PROFILE:
        break;
    }
    return clGetEventProfilingInfo(object, query, capacity, answer, size);
}

/* ocl_alloc's guards catch an answer that is longer than the driver said. */
void *answer_from(struct queried subject, cl_uint query, size_t *size)
{
    size_t size_with_answer = SIZE_MAX;
    *size = SIZE_MAX;
    OCL_CALL(ask_driver, subject, query, 0, NULL, size);
    OCL_ASSERTM(*size != SIZE_MAX, "the size of the answer was not given");
    void *answer = memset(ocl_alloc(ocl_max(*size, 1)), OCL_POISON, *size);
    if (*size > 0) {
        OCL_CALL(ask_driver, subject, query, *size, answer, &size_with_answer);
        OCL_ASSERT_EQUAL(size_with_answer, *size);
    }
    return answer;
}

static const void *answer_of_size(struct queried subject, cl_uint query, size_t expected_size)
{
    size_t answer_size;
    const void *answer = answer_from(subject, query, &answer_size);
    OCL_ASSERT_EQUAL(answer_size, expected_size);
    return answer;
}

static uint64_t as_number(const void *answer, size_t size)
{
    return size == sizeof(cl_uint) ? *(const cl_uint *)answer : *(const cl_ulong *)answer;
}

uint64_t number_from(struct queried subject, cl_uint query, size_t size)
{
    return as_number(answer_of_size(subject, query, size), size);
}

const char *text_from(struct queried subject, cl_uint query)
{
    size_t size;
    const char *text = answer_from(subject, query, &size);
    OCL_ASSERTM(memchr(text, '\0', size), "the answer is not a null-terminated string");
    return text;
}

void assert_answer(struct queried subject, cl_uint query, const void *expected, size_t size)
{
    const void *answer = answer_of_size(subject, query, size);
    if (size == sizeof(cl_uint) || size == sizeof(cl_ulong)) {
        const uint64_t actual = as_number(answer, size), right = as_number(expected, size);
        if (actual != right)
            OCL_FAIL("the answer is %#jx, not %#jx", (uintmax_t)actual, (uintmax_t)right);
    }
    OCL_ASSERT_BYTES(answer, expected, size);
}

void assert_text_answer(struct queried subject, cl_uint query, const char *expected)
{
    const char *answer = text_from(subject, query);
    if (strcmp(answer, expected) != 0)
        OCL_FAIL("the answer is \"%s\", not \"%s\"", answer, expected);
}
