/* What several layers need. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

cl_int answer_with(const void *value, size_t size, ANSWER_PARAMETERS)
{
    if (answer && capacity < size)
        return CL_INVALID_VALUE;
    if (answer)
        memcpy(answer, value, size);
    if (answer_size)
        *answer_size = size;
    return CL_SUCCESS;
}

cl_program create_after_prelude(const cl_icd_dispatch *real, const char *prelude,
                                cl_context context, cl_uint count, const char **strings,
                                const size_t *lengths, cl_int *status)
{
    if (!count || !strings)
        return real->clCreateProgramWithSource(context, count, strings, lengths, status);
    const char **all = calloc(1 + count, sizeof *all);
    size_t *all_lengths = calloc(1 + count, sizeof *all_lengths);
    all[0] = prelude;
    memcpy(all + 1, strings, count * sizeof *all);
    if (lengths)
        memcpy(all_lengths + 1, lengths, count * sizeof *lengths);
    cl_program program =
        real->clCreateProgramWithSource(context, 1 + count, all, all_lengths, status);
    free(all);
    free(all_lengths);
    return program;
}
