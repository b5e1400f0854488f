/* Small faults in printf, sub-groups and work-groups. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

FAULT(printf_ignores_left_flag);
FAULT(printf_ignores_string_width);
FAULT(printf_swaps_hex_case);
FAULT(uneven_range_accepted);
FAULT(sub_group_count_is_1);
FAULT(inactive_lanes_take_part);

/* Each of these replaces text in the source, by text that is no longer. */
static const struct {
    const struct fault *fault;
    const char *text, *replacement;
} edits[] = {
    {&printf_ignores_string_width, "%5s", "%s"},
    {&printf_ignores_left_flag, "[%-", "[%"},
    {&printf_swaps_hex_case, "X]", "x]"},
    {&inactive_lanes_take_part, "TAKES_PART active[item]", "TAKES_PART true"},
};

static struct prelude_fault built_in_faults[] = {
    {{.name = "printf_returns_length"}, "#define printf(...) (printf(__VA_ARGS__) + 6)\n"},
    {{.name = "printf_drops_odd_items"},
     "#define printf(...) (get_local_id(0) & 1 ? 0 : printf(__VA_ARGS__))\n"},
    {{.name = "scan_includes_itself"},
     REDEFINE(work_group_scan_exclusive_max, (x), work_group_scan_inclusive_max(x))},
    {{.name = "work_group_barrier_dropped"}, REDEFINE(work_group_barrier, (...), (void)0)},
    {{.name = "linear_id_keeps_offset"}, REDEFINE(get_global_linear_id, (), get_global_id(0))},
    {{.name = "sub_group_max_is_unsigned"},
     REDEFINE(sub_group_reduce_max, (x), ~sub_group_reduce_min(~(uint)x))},
    {{.name = "shuffle_xor_is_or"},
     REDEFINE(sub_group_shuffle_xor, (x, n), sub_group_shuffle(x, LANE | n))},
    {{.name = "block_read_is_reversed"},
     REDEFINE(intel_sub_group_block_read2, (p), intel_sub_group_block_read2(p).yx)},
};

PRELUDE_FAULTS(built_in_faults)

static cl_icd_dispatch real;

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *status)
{
    if (count != 1 || !strings)
        return real.clCreateProgramWithSource(context, count, strings, lengths, status);

    char *source = lengths && lengths[0] ? strndup(strings[0], lengths[0]) : strdup(strings[0]);
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++)
        for (char *at = source; edits[i].fault->on && (at = strstr(at, edits[i].text));) {
            const char *rest = at + strlen(edits[i].text);
            at = mempcpy(at, edits[i].replacement, strlen(edits[i].replacement));
            memmove(at, rest, strlen(rest) + 1);
        }
    cl_program program =
        real.clCreateProgramWithSource(context, 1, (const char **)&source, NULL, status);
    free(source);
    return program;
}

static cl_int sub_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info query,
                             size_t input_size, const void *input, ANSWER_PARAMETERS)
{
    if (sub_group_count_is_1.on && query == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE)
        return answer_with(&(size_t){1}, sizeof(size_t), ANSWER);
    return real.clGetKernelSubGroupInfo(kernel, device, query, input_size, input, ANSWER);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local,
                     EVENT_PARAMETERS)
{
    if (uneven_range_accepted.on && local && global[0] % local[0])
        local = NULL;
    return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, EVENTS);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clCreateProgramWithSource = create_program;
    table->clGetKernelSubGroupInfo = sub_group_info;
    table->clEnqueueNDRangeKernel = launch;
}
