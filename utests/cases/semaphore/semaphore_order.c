/* What follows a wait runs after what came before the signal. */
#include "utests/lib/semaphores.h"
#include "utests/lib/variant_list.h"

static void awaited(cl_command_queue_properties properties, bool one_queue)
{
    cl_semaphore_khr semaphore = ocl_new_semaphore(ctx);
    cl_command_queue first = ocl_new_queue(ctx, properties);
    cl_command_queue second = one_queue ? first : ocl_new_queue(ctx, properties);

    /* The second round shows a semaphore that the first wait left signalled. */
    for (int round = 0; round < 2; round++)
        ocl_assert_signal_awaited(first, semaphore, second, semaphore);
}

/* Two queues hand one buffer to and fro. The first step is held back, so that the rest could
 * overtake it. */
static void to_and_fro(int rounds)
{
    const cl_semaphore_khr semaphores[] = {ocl_new_semaphore(ctx), ocl_new_semaphore(ctx)};
    const cl_command_queue queues[] = {queue, ocl_new_queue(ctx, 0)};
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    cl_event gate = ocl_new_gate(ctx);

    OCL_WAIT_FOR(ocl_advance(sequence, queue, 1, NULL));
    ocl_set_gate_later(gate, CL_COMPLETE);
    for (int i = 0; i < rounds; i++) {
        ocl_advance(sequence, queues[i % 2], i + 2, i ? NULL : gate);
        ocl_signal(queues[i % 2], semaphores[i % 2], NULL);
        ocl_wait_for_signal(queues[1 - i % 2], semaphores[i % 2], NULL);
    }
    ocl_assert_sequence(sequence, queues[rounds % 2]);
}

/* One wait for two semaphores, of which `late` is signalled last. */
static void wait_for_two(int late)
{
    const cl_semaphore_khr semaphores[] = {ocl_new_semaphore(ctx), ocl_new_semaphore(ctx)};
    cl_command_queue other = ocl_new_queue(ctx, 0);
    cl_event gate = ocl_new_gate(ctx), *done = ocl_event();

    OCL_WAIT_FOR(ocl_signal(queue, semaphores[1 - late], NULL));
    const double earliest = ocl_set_gate_later(gate, CL_COMPLETE);
    ocl_signal(queue, semaphores[late], gate);
    OCL_CALL(OCL_EXT(clEnqueueWaitSemaphoresKHR), other, 2, semaphores, NULL, 0, NULL, done);
    OCL_WAIT_FOR(*done);
    ocl_assert_waited(earliest, "the wait");
}

static void signal_two(void)
{
    const cl_semaphore_khr semaphores[] = {ocl_new_semaphore(ctx), ocl_new_semaphore(ctx)};
    cl_command_queue other = ocl_new_queue(ctx, 0);
    cl_event gate = ocl_new_gate(ctx);
    const double earliest = ocl_set_gate_later(gate, CL_COMPLETE);

    OCL_CALL(OCL_EXT(clEnqueueSignalSemaphoresKHR), queue, 2, semaphores, NULL, 1, &gate, NULL);
    OCL_FLUSH();
    for (int i = 1; i >= 0; i--) {
        OCL_WAIT_FOR(ocl_wait_for_signal(other, semaphores[i], NULL));
        ocl_assert_waited(earliest, "the wait");
    }
}

static void wait_behind_event(void)
{
    cl_semaphore_khr semaphore = ocl_new_semaphore(ctx);
    cl_event gate = ocl_new_gate(ctx);

    OCL_WAIT_FOR(ocl_signal(queue, semaphore, NULL));
    const double earliest = ocl_set_gate_later(gate, CL_COMPLETE);
    OCL_WAIT_FOR(ocl_wait_for_signal(queue, semaphore, gate));
    ocl_assert_waited(earliest, "the wait");
}

static void released_while_pending(void)
{
    cl_semaphore_khr semaphore = ocl_new_semaphore(ctx);
    cl_command_queue other = ocl_new_queue(ctx, 0);
    cl_event gate = ocl_new_gate(ctx);
    const double earliest = ocl_set_gate_later(gate, CL_COMPLETE);

    ocl_signal(queue, semaphore, gate);
    cl_event done = ocl_wait_for_signal(other, semaphore, NULL);
    ocl_disown(semaphore);
    OCL_CALL(OCL_EXT(clReleaseSemaphoreKHR), semaphore);
    OCL_WAIT_FOR(done);
    ocl_assert_waited(earliest, "the wait");
}

static void semaphore_order(void)
{
    OCL_VARIANT("two_queues", awaited(0, false));
    OCL_VARIANT("two_out_of_order_queues", awaited(OCL_OUT_OF_ORDER, false));
    OCL_VARIANT("one_queue", awaited(0, true));
    OCL_VARIANT("one_out_of_order_queue", awaited(OCL_OUT_OF_ORDER, true));
    OCL_VARIANT("to_and_fro", to_and_fro(20));
    OCL_VARIANT("wait_for_two_first_late", wait_for_two(0));
    OCL_VARIANT("wait_for_two_second_late", wait_for_two(1));
    OCL_VARIANT("signal_two", signal_two());
    OCL_VARIANT("wait_behind_event", wait_behind_event());
    OCL_VARIANT("released_while_pending", released_while_pending());
}

OCL_LIST_CASE(semaphore_order, "Orders the commands of one or two queues by semaphores.")

OCL_CLAUSE("Waiting On and Signaling Semaphores")
OCL_COVERS("cl_khr_semaphore")
