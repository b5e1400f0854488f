/* Long chains and random graphs of commands, on each arrangement of queues.
 * Clauses: Out-of-order Execution of Kernels and Memory Object Commands; Flush and Finish. */
#include "utests/lib/queueing.h"
#include "utests/lib/variant_list.h"

enum { STEPS = 300, STRANDS = 4, MOST_QUEUES = 3 };

/* Each strand hops between queues. Now and then one takes over another's state, by a copy that must
 * follow the work of both and come before what they do next. */
static void random_graph(int queue_count, int unordered_count)
{
    cl_command_queue queues[MOST_QUEUES];
    struct ocl_sequence *strands[STRANDS];
    cl_event gates[STRANDS], latest[STRANDS];
    for (int i = 0; i < queue_count; i++)
        queues[i] = ocl_new_queue(ctx, i < unordered_count ? OCL_OUT_OF_ORDER : 0);
    for (int i = 0; i < STRANDS; i++)
        strands[i] = ocl_new_sequence(NULL);
    for (int i = 0; i < STRANDS; i++)
        latest[i] = gates[i] = ocl_new_gate(ctx);

    for (int step = 0; step < STEPS; step++) {
        cl_command_queue on = queues[ocl_random_below(queue_count)];
        const size_t to = ocl_random_below(STRANDS), from = ocl_random_below(4 * STRANDS);
        if (from < STRANDS && from != to) {
            const cl_event both[] = {latest[from], latest[to]};
            const size_t word = ocl_random_below(OCL_STATE_WORDS), at = word * sizeof(cl_uint);
            cl_event *copied = ocl_event();
            OCL_CALL(clEnqueueCopyBuffer, on, strands[from]->state, strands[to]->state, at, at,
                     sizeof(cl_uint), 2, both, copied);
            strands[to]->model[word] = strands[from]->model[word];
            latest[from] = latest[to] = *copied;
        } else {
            latest[to] = ocl_advance(strands[to], on, ocl_random(), latest[to]);
        }
        OCL_CALL(clFlush, on);
    }

    for (int i = STRANDS - 1; i >= 0; i--)
        ocl_open_gate(gates[i]);
    OCL_CALL(clWaitForEvents, STRANDS, latest);
    for (int i = 0; i < STRANDS; i++)
        ocl_assert_sequence(strands[i], queue);
}

static void barriers_alone(void)
{
    cl_command_queue unordered = ocl_new_queue(ctx, OCL_OUT_OF_ORDER);
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    for (cl_uint step = 0; step < STEPS; step++) {
        ocl_advance(sequence, unordered, step, NULL);
        OCL_CALL(clEnqueueBarrierWithWaitList, unordered, 0, NULL, NULL);
    }
    ocl_assert_sequence(sequence, unordered);
}

/* Clause: Migrating Memory Objects. */
static void migrations_keep_contents(void)
{
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    for (cl_uint step = 0; step < 6; step++) {
        ocl_advance(sequence, queue, step, NULL);
        OCL_CALL(clEnqueueMigrateMemObjects, queue, 1, &sequence->state,
                 step % 3 ? CL_MIGRATE_MEM_OBJECT_HOST : 0, 0, NULL, NULL);
    }
    ocl_assert_sequence(sequence, queue);
}

/* After a flush, commands complete although the host only looks on. */
static void flush_suffices(void)
{
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    cl_event done = ocl_advance(sequence, queue, 1, NULL);
    OCL_FLUSH();
    cl_int status = CL_QUEUED, earlier = CL_QUEUED;
    for (int polls = 0; status > CL_COMPLETE && polls < OCL_WORK_MILLISECONDS; polls++) {
        status = ocl_status_of(done);
        OCL_ASSERTM(status <= earlier, "the command's status went backwards");
        earlier = status;
        ocl_sleep(1);
    }
    OCL_ASSERT_EQUAL(status, CL_COMPLETE);
}

/* Many rounds, because a status that lags behind clFinish is a matter of timing. */
static void finish_completes_all(cl_command_queue_properties properties)
{
    enum { ROUNDS = 60, BATCH = 5 * STRANDS };
    cl_command_queue on = ocl_new_queue(ctx, properties);
    struct ocl_sequence *sequences[STRANDS];
    cl_event done[BATCH];
    for (int i = 0; i < STRANDS; i++)
        sequences[i] = ocl_new_sequence(NULL);
    struct ocl_tally incomplete = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < BATCH; i++)
            done[i] =
                ocl_advance(sequences[i % STRANDS], on, i, i < STRANDS ? NULL : done[i - STRANDS]);
        OCL_CALL(clFinish, on);
        for (int i = BATCH - 1; i >= 0; i--) {
            const cl_int status = ocl_status_of(done[i]);
            if (status == CL_COMPLETE)
                continue;
            ocl_give_answer(&incomplete, status, CL_COMPLETE, CL_COMPLETE);
            ocl_tally_wrong(&incomplete, "launch %d has status %d after clFinish", i, status);
        }
    }
    OCL_CHECK_TALLY(&incomplete, ROUNDS * BATCH, "complete");
}

static void runtime_queues(void)
{
    OCL_VARIANT("one_in_order", random_graph(1, 0));
    OCL_VARIANT("one_out_of_order", random_graph(1, 1));
    OCL_VARIANT("three_in_order", random_graph(MOST_QUEUES, 0));
    OCL_VARIANT("three_mixed", random_graph(MOST_QUEUES, 2));
    OCL_VARIANT("barriers_alone", barriers_alone());
    OCL_VARIANT("migrations", migrations_keep_contents());
    OCL_VARIANT("flush", flush_suffices());
    OCL_VARIANT("finish_in_order", finish_completes_all(0));
    OCL_VARIANT("finish_out_of_order", finish_completes_all(OCL_OUT_OF_ORDER));
}

OCL_LIST_CASE(runtime_queues,
              "Runs graphs of dependent commands on in-order and out-of-order queues.")

OCL_CLAUSE("Out-of-Order Execution of Kernels and Memory Object Commands; Flush and Finish")
