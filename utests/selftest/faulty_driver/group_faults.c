/* Small faults in printf, sub-groups and work-groups. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

FAULT(printf_returns_length);
FAULT(printf_drops_odd_items);
FAULT(printf_ignores_left_flag);
FAULT(printf_swaps_hex_case);
FAULT(scan_includes_itself);
FAULT(work_group_barrier_dropped);
FAULT(linear_id_keeps_offset);
FAULT(uneven_range_accepted);
FAULT(sub_group_max_is_unsigned);
FAULT(shuffle_xor_is_or);
FAULT(sub_group_count_is_1);
FAULT(block_read_is_reversed);
FAULT(inactive_lanes_take_part);

/* A fault replaces text in the source, by text that is no longer, or puts a macro before it. */
static const struct {
    const struct fault *fault;
    const char *text, *replacement;
} edits[] = {
    {&printf_ignores_left_flag, "[%-", "[%"},
    {&printf_swaps_hex_case, "X]", "x]"},
    {&inactive_lanes_take_part, "TAKES_PART active[item]", "TAKES_PART true"},
};

#define MACRO(name, rest) "#undef " #name "\n#define " #name rest "\n"
static const struct {
    const struct fault *fault;
    const char *prelude;
} macros[] = {
    {&printf_returns_length, "#define printf(...) (printf(__VA_ARGS__) + 6)\n"},
    {&printf_drops_odd_items,
     "#define printf(...) (get_local_id(0) & 1 ? 0 : printf(__VA_ARGS__))\n"},
    {&scan_includes_itself, MACRO(work_group_scan_exclusive_max, " work_group_scan_inclusive_max")},
    {&work_group_barrier_dropped, MACRO(work_group_barrier, "(...) (void)0")},
    {&linear_id_keeps_offset, MACRO(get_global_linear_id, "() get_global_id(0)")},
    {&sub_group_max_is_unsigned,
     MACRO(sub_group_reduce_max, "(x) ~sub_group_reduce_min(~(uint)x)")},
    {&shuffle_xor_is_or, MACRO(sub_group_shuffle_xor, "(x, n) sub_group_shuffle(x, LANE | n)")},
    {&block_read_is_reversed,
     MACRO(intel_sub_group_block_read2, "(p) intel_sub_group_block_read2(p).yx")},
};

static cl_icd_dispatch real;

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *status)
{
    const char *prelude = "";
    for (size_t i = 0; i < sizeof macros / sizeof *macros; i++)
        if (macros[i].fault->on)
            prelude = macros[i].prelude;
    if (*prelude || count != 1)
        return create_after_prelude(&real, prelude, context, count, strings, lengths, status);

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
