/* A wait that should be refused gets a signalled semaphore, so that it ends if it is accepted. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/semaphores.h"
#include "utests/lib/variant_list.h"

static const char *const commands[] = {"signal", "wait"};

static cl_semaphore_khr ready_in(cl_context context)
{
    cl_semaphore_khr semaphore = ocl_new_semaphore(context);

    if (ocl_axis_value("waits"))
        OCL_WAIT_FOR(ocl_signal(ocl_new_queue(context, 0), semaphore, NULL));
    return semaphore;
}

static void check_refused(const char *name, cl_command_queue on, cl_uint count,
                          cl_context of_semaphore, cl_uint waits, const cl_event *wait_list,
                          cl_int error)
{
    const ocl_clEnqueueWaitSemaphoresKHR_fn enqueue = ocl_axis_value("waits")
                                                          ? OCL_EXT(clEnqueueWaitSemaphoresKHR)
                                                          : OCL_EXT(clEnqueueSignalSemaphoresKHR);
    OCL_CHECK("%s", name) {
        cl_semaphore_khr semaphore = of_semaphore ? ready_in(of_semaphore) : NULL;

        OCL_ASSERT_ERROR(enqueue(on, count, &semaphore, NULL, waits, wait_list, NULL), error,
                         "Waiting On and Signaling Semaphores");
    }
}

static void refused_commands(void)
{
    ocl_require_extension("cl_khr_semaphore");

    cl_context other = ocl_new_context();
    cl_event own = ocl_open_gate(ocl_new_gate(ctx)), foreign = ocl_open_gate(ocl_new_gate(other));

    check_refused("no_queue", NULL, 1, ctx, 0, NULL, CL_INVALID_COMMAND_QUEUE);
    check_refused("count_0", queue, 0, ctx, 0, NULL, CL_INVALID_VALUE);
    check_refused("no_semaphore", queue, 1, NULL, 0, NULL, CL_INVALID_SEMAPHORE_KHR);
    check_refused("semaphore_of_other_context", queue, 1, other, 0, NULL, CL_INVALID_CONTEXT);
    check_refused("event_of_other_context", queue, 1, ctx, 1, &foreign, CL_INVALID_CONTEXT);
    check_refused("count_without_list", queue, 1, ctx, 1, NULL, CL_INVALID_EVENT_WAIT_LIST);
    check_refused("list_without_count", queue, 1, ctx, 0, &own, CL_INVALID_EVENT_WAIT_LIST);
}

static void semaphore_errors(void)
{
    ocl_errors_of_clause("Creating Semaphores");
    OCL_NOT_CREATED("create_no_context", CL_INVALID_CONTEXT, ocl_create_semaphore, NULL,
                    OCL_PROPERTIES(OCL_BINARY_SEMAPHORE));
    OCL_NOT_CREATED("create_no_list", CL_INVALID_VALUE, ocl_create_semaphore, ctx, NULL);
    OCL_NOT_CREATED("create_no_type", CL_INVALID_VALUE, ocl_create_semaphore, ctx,
                    OCL_PROPERTIES(0));
    OCL_NOT_CREATED("create_unknown_type", CL_INVALID_PROPERTY, ocl_create_semaphore, ctx,
                    OCL_PROPERTIES(CL_SEMAPHORE_TYPE_KHR, OCL_UNKNOWN_NAME));
    OCL_NOT_CREATED("create_unknown_property", CL_INVALID_PROPERTY, ocl_create_semaphore, ctx,
                    OCL_PROPERTIES(OCL_BINARY_SEMAPHORE, OCL_UNKNOWN_NAME, 1));
    OCL_NOT_CREATED("create_type_twice", CL_INVALID_PROPERTY, ocl_create_semaphore, ctx,
                    OCL_PROPERTIES(OCL_BINARY_SEMAPHORE, OCL_BINARY_SEMAPHORE));
    ocl_errors_of_clause("Retaining and Releasing Semaphores");
    OCL_REFUSED("retain_null", CL_INVALID_SEMAPHORE_KHR, OCL_EXT(clRetainSemaphoreKHR), NULL);
    OCL_REFUSED("release_null", CL_INVALID_SEMAPHORE_KHR, OCL_EXT(clReleaseSemaphoreKHR), NULL);
    ocl_errors_of_clause("Semaphore Queries");
    OCL_REFUSED("query_null", CL_INVALID_SEMAPHORE_KHR, ocl_query, OCL_OF(SEMAPHORE, NULL),
                CL_SEMAPHORE_TYPE_KHR, 4, ocl_scratch(), NULL);
    OCL_REFUSED("query_unknown", CL_INVALID_VALUE, ocl_query,
                OCL_OF(SEMAPHORE, ocl_new_semaphore(ctx)), OCL_UNKNOWN_NAME, 64, ocl_scratch(),
                NULL);
    OCL_REFUSED("query_short", CL_INVALID_VALUE, ocl_query,
                OCL_OF(SEMAPHORE, ocl_new_semaphore(ctx)), CL_SEMAPHORE_TYPE_KHR, 3, ocl_scratch(),
                NULL);
}

OCL_CASE(semaphore_errors, "The calls of semaphores refuse wrong arguments.")
{
    ocl_declare_list(semaphore_errors);
    OCL_AXIS_NAMES(waits, commands)
        OCL_UTEST("{waits}", .run = refused_commands);
}

OCL_CLAUSE("Semaphores")
OCL_COVERS("cl_khr_semaphore")
