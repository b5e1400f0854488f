/* Every query call refuses an unknown name, and room for less than the answer. */
#include "probes.h"

static void assert_refusals(struct queried subject, cl_uint query)
{
    size_t size;
    char *answer = answer_from(subject, query, &size);
    ocl_trying("room for %zu of %zu bytes", size - 1, size);
    ASSERT_REFUSAL("the query", ask_driver(subject, query, size - 1, answer, NULL),
                   CL_INVALID_VALUE);
    ocl_trying("an unknown name");
    ASSERT_REFUSAL("the query", ask_driver(subject, UNKNOWN_NAME, size, answer, NULL),
                   CL_INVALID_VALUE);
}

#define QUERY(name, subject, query) PROBE(name, assert_refusals(subject, query))

static void runtime_errors_query(void)
{
    errors_of_clause("the query's errors, for param_name and param_value_size");
    QUERY("platform", of_platform(), CL_PLATFORM_VERSION);
    QUERY("device_text", of_device(device), CL_DEVICE_NAME);
    QUERY("device_array", of_device(device), CL_DEVICE_MAX_WORK_ITEM_SIZES);
    QUERY("context", of_context(ctx), CL_CONTEXT_DEVICES);
    QUERY("queue", of_queue(queue), CL_QUEUE_PROPERTIES);
    QUERY("memory", of_memory(some_buffer(0)), CL_MEM_SIZE);
    QUERY("sampler", of_sampler(some_sampler()), CL_SAMPLER_FILTER_MODE);
    QUERY("program", of_program(unbuilt_program("kernel void k(void) {}")), CL_PROGRAM_SOURCE);
    QUERY("build", of_build(unbuilt_program("kernel void k(void) {}")), CL_PROGRAM_BUILD_STATUS);
    QUERY("kernel", of_kernel(argument_kernel("values")), CL_KERNEL_FUNCTION_NAME);
    QUERY("group", of_group(argument_kernel("shaped")), CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    QUERY("argument", of_argument(argument_kernel("values"), 1), CL_KERNEL_ARG_NAME);
    QUERY("event", of_event(finished_event(queue)), CL_EVENT_COMMAND_TYPE);
    QUERY("profile", of_profile(finished_event(new_queue(CL_QUEUE_PROFILING_ENABLE))),
          CL_PROFILING_COMMAND_END);
}

PROBE_CASE(runtime_errors_query,
           "Asks each query call for an unknown name, and with too little room.")
