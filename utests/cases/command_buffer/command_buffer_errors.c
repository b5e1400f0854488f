/* The errors of creating, finalizing, enqueuing and asking. */
#include "utests/lib/command_buffer.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

static cl_command_buffer_khr fresh(void)
{
    return ocl_new_command_buffer(queue, 0);
}

static cl_command_buffer_khr finalized(void)
{
    cl_command_buffer_khr made = fresh();

    OCL_CALL(ocl_record, ocl_sample_command(CL_COMMAND_COPY_BUFFER), OCL_INTO(made));
    return ocl_finalize(made);
}

static cl_command_buffer_khr finalized_for_good(void)
{
    ocl_require_command_buffers(OCL_FINALIZED_ONCE);
    return finalized();
}

/* Later revisions allow what was refused, so there the call must succeed. */
static void enqueue_while_pending(void)
{
    cl_command_buffer_khr made = finalized();

    ocl_replay(made, ocl_new_gate(ctx));
    ocl_check_refusal("clEnqueueCommandBufferKHR",
                      OCL_EXT(clEnqueueCommandBufferKHR)(0, NULL, made, OCL_NO_EVENTS),
                      ocl_command_buffers_are(OCL_WITHOUT_PENDING_STATE) ? CL_SUCCESS
                                                                         : CL_INVALID_OPERATION);
}

static cl_int enqueue(cl_command_buffer_khr made, cl_uint count, cl_command_queue *queues)
{
    return OCL_EXT(clEnqueueCommandBufferKHR)(count, queues, made, OCL_NO_EVENTS);
}

static cl_int enqueue_after(cl_uint waits, const cl_event *wait_list)
{
    return OCL_EXT(clEnqueueCommandBufferKHR)(0, NULL, finalized(), waits, wait_list, NULL);
}

/* Before, such a queue was also "not compatible". */
static cl_int error_of_other_context(void)
{
    return ocl_command_buffers_are(OCL_WITH_ANY_SUBSTITUTE)
               ? CL_INVALID_CONTEXT
               : ocl_either_error(CL_INVALID_CONTEXT, CL_INCOMPATIBLE_COMMAND_QUEUE_KHR);
}

static cl_int ask(cl_command_buffer_khr made, cl_uint query, size_t capacity)
{
    return OCL_EXT(clGetCommandBufferInfoKHR)(made, query, capacity, ocl_scratch(), NULL);
}

/* Without the extension, a second queue is an error by itself. */
static cl_int error_for_two_contexts(void)
{
    if (!ocl_has_extension(OCL_MULTI_DEVICE))
        return ocl_either_error(CL_INVALID_VALUE, CL_INVALID_CONTEXT);
    ocl_premise_extension(OCL_MULTI_DEVICE);
    return CL_INVALID_CONTEXT;
}

static void creating(void)
{
    ocl_errors_of_clause("Creating Command-Buffer Objects");
    OCL_NOT_CREATED("create_count_0", CL_INVALID_VALUE, ocl_create_command_buffer, 0, &queue, NULL);
    OCL_NOT_CREATED("create_no_list", CL_INVALID_VALUE, ocl_create_command_buffer, 1, NULL, NULL);
    OCL_NOT_CREATED("create_no_queue", CL_INVALID_COMMAND_QUEUE, ocl_create_command_buffer, 1,
                    (cl_command_queue[]){NULL}, NULL);
    OCL_NOT_CREATED("create_two_contexts", error_for_two_contexts(), ocl_create_command_buffer, 2,
                    (cl_command_queue[]){queue, ocl_new_queue(ocl_new_context(), 0)}, NULL);
    OCL_NOT_CREATED("create_unknown_property", CL_INVALID_VALUE, ocl_create_command_buffer, 1,
                    &queue, OCL_PROPERTIES(OCL_UNKNOWN_NAME, 1));
    OCL_NOT_CREATED("create_unknown_flag", CL_INVALID_VALUE, ocl_create_command_buffer, 1, &queue,
                    OCL_PROPERTIES(CL_COMMAND_BUFFER_FLAGS_KHR, 1 << 20));
    OCL_NOT_CREATED("create_property_twice", CL_INVALID_VALUE, ocl_create_command_buffer, 1, &queue,
                    OCL_PROPERTIES(CL_COMMAND_BUFFER_FLAGS_KHR, 0, CL_COMMAND_BUFFER_FLAGS_KHR, 0));
    OCL_REFUSED("retain_null", CL_INVALID_COMMAND_BUFFER_KHR, OCL_EXT(clRetainCommandBufferKHR),
                NULL);
    OCL_REFUSED("release_null", CL_INVALID_COMMAND_BUFFER_KHR, OCL_EXT(clReleaseCommandBufferKHR),
                NULL);
}

static void enqueuing(void)
{
    ocl_errors_of_clause("Enqueuing a Command-Buffer");
    OCL_REFUSED("finalize_null", CL_INVALID_COMMAND_BUFFER_KHR, OCL_EXT(clFinalizeCommandBufferKHR),
                NULL);
    OCL_REFUSED("finalize_twice", CL_INVALID_OPERATION, OCL_EXT(clFinalizeCommandBufferKHR),
                finalized_for_good());
    OCL_REFUSED("enqueue_null", CL_INVALID_COMMAND_BUFFER_KHR, enqueue, NULL, 0, NULL);
    OCL_REFUSED("enqueue_recording", CL_INVALID_OPERATION, enqueue, fresh(), 0, NULL);
    OCL_VARIANT("enqueue_pending", enqueue_while_pending());
    OCL_REFUSED("enqueue_count_without_queues", CL_INVALID_VALUE, enqueue, finalized(), 1, NULL);
    OCL_REFUSED("enqueue_queues_without_count", CL_INVALID_VALUE, enqueue, finalized(), 0, &queue);
    OCL_REFUSED("enqueue_two_queues", CL_INVALID_VALUE, enqueue, finalized(), 2,
                (cl_command_queue[]){queue, ocl_new_queue(ctx, 0)});
    OCL_REFUSED("enqueue_no_queue", CL_INVALID_COMMAND_QUEUE, enqueue, finalized(), 1,
                (cl_command_queue[]){NULL});
    OCL_REFUSED("enqueue_queue_of_other_context", error_of_other_context(), enqueue, finalized(), 1,
                (cl_command_queue[]){ocl_new_queue(ocl_new_context(), 0)});
    OCL_REFUSED("enqueue_event_of_other_context", CL_INVALID_CONTEXT, enqueue_after, 1,
                (cl_event[]){ocl_open_gate(ocl_new_gate(ocl_new_context()))});
    OCL_REFUSED("enqueue_count_without_events", CL_INVALID_EVENT_WAIT_LIST, enqueue_after, 1, NULL);
    OCL_REFUSED("enqueue_events_without_count", CL_INVALID_EVENT_WAIT_LIST, enqueue_after, 0,
                (cl_event[]){ocl_open_gate(ocl_new_gate(ctx))});
}

static void command_buffer_errors(void)
{
    creating();
    enqueuing();
    ocl_errors_of_clause("Command-Buffer Queries");
    OCL_REFUSED("query_null", CL_INVALID_COMMAND_BUFFER_KHR, ask, NULL, CL_COMMAND_BUFFER_STATE_KHR,
                sizeof(cl_uint));
    OCL_REFUSED("query_unknown", CL_INVALID_VALUE, ask, fresh(), OCL_UNKNOWN_NAME, 64);
    OCL_REFUSED("query_short", CL_INVALID_VALUE, ask, fresh(), CL_COMMAND_BUFFER_STATE_KHR, 3);
}

OCL_LIST_CASE(command_buffer_errors, "Command buffers refuse wrong arguments and wrong states.")

OCL_CLAUSE("Command-Buffers")
OCL_COVERS("cl_khr_command_buffer")
