/* Every query call refuses an unknown name, and room for less than the answer. */
#include "utests/lib/building.h"
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

#define CLAUSE "the query's errors, for param_name and param_value_size"

static void check_refusals(struct ocl_queried of, cl_uint query)
{
    size_t size;
    char *answer = ocl_answer(of, query, &size);
    OCL_CHECK("too_little_room")
        OCL_ASSERT_ERROR(ocl_query(of, query, size - 1, answer, NULL), CL_INVALID_VALUE, CLAUSE);
    OCL_CHECK("unknown_name")
        OCL_ASSERT_ERROR(ocl_query(of, OCL_UNKNOWN_NAME, size, answer, NULL), CL_INVALID_VALUE,
                         CLAUSE);
}

#define QUERY(name, of, query) OCL_VARIANT(name, check_refusals(of, query))

static void runtime_errors_query(void)
{
    QUERY("platform", OCL_OF(PLATFORM, platform), CL_PLATFORM_VERSION);
    QUERY("device_text", OCL_OF(DEVICE, device), CL_DEVICE_NAME);
    QUERY("device_array", OCL_OF(DEVICE, device), CL_DEVICE_MAX_WORK_ITEM_SIZES);
    QUERY("context", OCL_OF(CONTEXT, ctx), CL_CONTEXT_DEVICES);
    QUERY("queue", OCL_OF(QUEUE, queue), CL_QUEUE_PROPERTIES);
    QUERY("memory", OCL_OF(MEMORY, ocl_sample_buffer(ctx, 0)), CL_MEM_SIZE);
    QUERY("sampler", OCL_OF(SAMPLER, ocl_sample_sampler()), CL_SAMPLER_FILTER_MODE);
    QUERY("program", OCL_OF(PROGRAM, ocl_program_from_source("kernel void k(void) {}")),
          CL_PROGRAM_SOURCE);
    QUERY("build", OCL_OF(BUILD, ocl_program_from_source("kernel void k(void) {}")),
          CL_PROGRAM_BUILD_STATUS);
    QUERY("kernel", OCL_OF(KERNEL, ocl_sample_kernel("values")), CL_KERNEL_FUNCTION_NAME);
    QUERY("group", OCL_OF(GROUP, ocl_sample_kernel("plain")), CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    QUERY("argument", OCL_OF(ARGUMENT, ocl_sample_kernel("values"), 1), CL_KERNEL_ARG_NAME);
    QUERY("event", OCL_OF(EVENT, ocl_sample_event(queue)), CL_EVENT_COMMAND_TYPE);
    QUERY("profile",
          OCL_OF(PROFILE, ocl_sample_event(ocl_new_queue(ctx, CL_QUEUE_PROFILING_ENABLE))),
          CL_PROFILING_COMMAND_END);
}

OCL_LIST_CASE(runtime_errors_query,
              "Asks each query call for an unknown name, and with too little room.")

OCL_CLAUSE("Querying Devices; Memory Object Queries; Program Object Queries; Kernel Object Queries")
