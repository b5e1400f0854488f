/* What a semaphore and its commands say of themselves. */
#include "utests/lib/command.h"
#include "utests/lib/query.h"
#include "utests/lib/semaphores.h"
#include "utests/lib/variant_list.h"

static void created(void)
{
    cl_semaphore_khr semaphore = ocl_new_semaphore(ctx);
    const struct ocl_queried of = OCL_OF(SEMAPHORE, semaphore);

    OCL_CHECK("listed")
        OCL_ASSERT(
            ocl_lists_semaphore_type(CL_DEVICE_SEMAPHORE_TYPES_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR));
    OCL_CHECK_ANSWER(of, CL_SEMAPHORE_CONTEXT_KHR, cl_context, ctx);
    OCL_CHECK_ANSWER(of, CL_SEMAPHORE_TYPE_KHR, cl_uint, CL_SEMAPHORE_TYPE_BINARY_KHR);
    OCL_CHECK_ANSWER(of, CL_SEMAPHORE_PROPERTIES_KHR, cl_properties, OCL_BINARY_SEMAPHORE, 0);
    OCL_CHECK_ANSWER(of, CL_SEMAPHORE_PAYLOAD_KHR, cl_ulong, 0);
    /* A driver may hold references of its own. */
    OCL_CHECK("CL_SEMAPHORE_REFERENCE_COUNT_KHR")
        OCL_ASSERT(ocl_answer_number(of, CL_SEMAPHORE_REFERENCE_COUNT_KHR, 4) >= 1);
    OCL_CHECK("retained") {
        OCL_CALL(OCL_EXT(clRetainSemaphoreKHR), semaphore);
        const uint64_t count = ocl_answer_number(of, CL_SEMAPHORE_REFERENCE_COUNT_KHR, 4);
        OCL_CALL(OCL_EXT(clReleaseSemaphoreKHR), semaphore);
        OCL_ASSERT(count >= 2);
    }
}

static void device_list(void)
{
    cl_semaphore_khr semaphore;

    ocl_require_revision("cl_khr_semaphore", 0, 9, 1);
    OCL_CALL2(ocl_create_semaphore, semaphore, ctx,
              OCL_PROPERTIES(OCL_BINARY_SEMAPHORE, CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR,
                             (uintptr_t)device, 0));
    OCL_CHECK_ANSWER(OCL_OF(SEMAPHORE, semaphore), CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR,
                     cl_device_id, device);
}

static void used(void)
{
    cl_semaphore_khr semaphore = ocl_new_semaphore(ctx);
    const struct ocl_queried of = OCL_OF(SEMAPHORE, semaphore);
    cl_event done = ocl_signal(queue, semaphore, NULL);

    OCL_FINISH();
    OCL_CHECK("signalled") {
        OCL_CHECK_ANSWER(OCL_OF(EVENT, done), CL_EVENT_COMMAND_TYPE, cl_command_type,
                         CL_COMMAND_SEMAPHORE_SIGNAL_KHR);
        OCL_CHECK_ANSWER(of, CL_SEMAPHORE_PAYLOAD_KHR, cl_ulong, 1);
    }
    done = ocl_wait_for_signal(queue, semaphore, NULL);
    OCL_FINISH();
    OCL_CHECK("awaited") {
        OCL_CHECK_ANSWER(OCL_OF(EVENT, done), CL_EVENT_COMMAND_TYPE, cl_command_type,
                         CL_COMMAND_SEMAPHORE_WAIT_KHR);
        OCL_CHECK_ANSWER(of, CL_SEMAPHORE_PAYLOAD_KHR, cl_ulong, 0);
    }
}

static void semaphore_query(void)
{
    OCL_VARIANT("created", created());
    OCL_VARIANT("device_list", device_list());
    OCL_VARIANT("used", used());
}

OCL_LIST_CASE(semaphore_query,
              "Asks a semaphore for its properties and state, before and after use.")

OCL_CLAUSE("Semaphore Queries")
OCL_COVERS("cl_khr_semaphore")
