/* What a command buffer says of itself, as it goes from state to state. */
#include "utests/lib/command_buffer.h"
#include "utests/lib/query.h"
#include "utests/lib/variant_list.h"

static void owners(void)
{
    const struct ocl_queried of = OCL_OF(COMMAND_BUFFER, ocl_new_command_buffer(queue, 0));

    OCL_CHECK_ANSWER(of, CL_COMMAND_BUFFER_NUM_QUEUES_KHR, cl_uint, 1);
    OCL_CHECK_ANSWER(of, CL_COMMAND_BUFFER_QUEUES_KHR, cl_command_queue, queue);
    if (ocl_command_buffers_are(OCL_WITH_CONTEXT_QUERY))
        OCL_CHECK_ANSWER(of, CL_COMMAND_BUFFER_CONTEXT_KHR, cl_context, ctx);
}

/* A driver may hold references of its own. */
static void reference_count(void)
{
    cl_command_buffer_khr made = ocl_new_command_buffer(queue, 0);
    const struct ocl_queried of = OCL_OF(COMMAND_BUFFER, made);

    OCL_CALL(OCL_EXT(clRetainCommandBufferKHR), made);
    const uint64_t retained = ocl_answer_number(of, CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR, 4);
    OCL_CALL(OCL_EXT(clReleaseCommandBufferKHR), made);
    OCL_ASSERT(retained >= 2);
    OCL_ASSERT(ocl_answer_number(of, CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR, 4) >= 1);
}

static void properties(void)
{
    const cl_properties list[] = {CL_COMMAND_BUFFER_FLAGS_KHR, 0, 0};
    cl_command_buffer_khr made;

    OCL_CALL2(ocl_create_command_buffer, made, 1, &queue, list);
    ocl_assert_answer(OCL_OF(COMMAND_BUFFER, made), CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR, list,
                      sizeof list);
}

static void no_properties(void)
{
    size_t size;
    const cl_properties *list = ocl_answer(OCL_OF(COMMAND_BUFFER, ocl_new_command_buffer(queue, 0)),
                                           CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR, &size);

    OCL_ASSERT(size == 0 || (size == sizeof *list && *list == 0));
}

static void check_state(const char *name, cl_command_buffer_khr made, cl_uint state)
{
    OCL_CHECK("%s", name)
        ocl_assert_answer(OCL_OF(COMMAND_BUFFER, made), CL_COMMAND_BUFFER_STATE_KHR, &state,
                          sizeof state);
}

static void states(void)
{
    cl_command_buffer_khr made = ocl_new_command_buffer(queue, 0);

    check_state("new", made, CL_COMMAND_BUFFER_STATE_RECORDING_KHR);
    ocl_record_advance(ocl_new_sequence(NULL), 1, OCL_INTO(made));
    check_state("recorded", made, CL_COMMAND_BUFFER_STATE_RECORDING_KHR);
    check_state("finalized", ocl_finalize(made), CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR);

    cl_event gate = ocl_new_gate(ctx);
    ocl_replay(made, gate);
    check_state("enqueued", made,
                ocl_command_buffers_are(OCL_WITHOUT_PENDING_STATE)
                    ? CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR
                    : CL_COMMAND_BUFFER_STATE_PENDING_KHR);
    ocl_open_gate(gate);
    OCL_FINISH();
    OCL_CHECK("finished")
        ocl_await_executable(made);
}

static void queue_properties(void)
{
    ocl_require_revision(OCL_COMMAND_BUFFER, 0, 9, OCL_WITH_QUEUE_QUERY);

    const uint64_t supported =
        ocl_device_number(CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR);
    OCL_ASSERT(supported & CL_QUEUE_PROFILING_ENABLE);
}

static void command_buffer_query(void)
{
    OCL_VARIANT("owners", owners());
    OCL_VARIANT("reference_count", reference_count());
    OCL_VARIANT("properties", properties());
    OCL_VARIANT("no_properties", no_properties());
    OCL_VARIANT("states", states());
    OCL_VARIANT("queue_properties", queue_properties());
}

OCL_LIST_CASE(command_buffer_query, "Asks a command buffer for its owners, properties and state.")

OCL_CLAUSE("Command-Buffer Queries; Command-Buffer Lifecycle")
OCL_COVERS("cl_khr_command_buffer")
