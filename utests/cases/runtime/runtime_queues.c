/* Long chains and random graphs of commands, on each arrangement of queues.
 * Clauses: Out-of-order Execution of Kernels and Memory Object Commands; Flush and Finish. */
#include "queueing.h"

enum { STEPS = 300, STRANDS = 4, MOST_QUEUES = 3 };

/* Each strand hops between queues. Now and then one takes over another's state, by a copy that must
 * follow the work of both and come before what they do next. */
static void runtime_queues(void)
{
    const int queue_count = ocl_axis(0), unordered_count = ocl_axis(1);
    cl_command_queue queues[MOST_QUEUES];
    struct sequence strands[STRANDS];
    cl_event gates[STRANDS], latest[STRANDS];
    for (int i = 0; i < queue_count; i++)
        queues[i] = new_queue(i < unordered_count ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
    for (int i = 0; i < STRANDS; i++)
        strands[i] = new_sequence();
    for (int i = 0; i < STRANDS; i++)
        latest[i] = gates[i] = new_gate();

    for (int step = 0; step < STEPS; step++) {
        cl_command_queue on = queues[ocl_random_below(queue_count)];
        const size_t to = ocl_random_below(STRANDS), from = ocl_random_below(4 * STRANDS);
        if (from < STRANDS && from != to) {
            const cl_event both[] = {latest[from], latest[to]};
            const size_t word = ocl_random_below(STATE_WORDS), at = word * sizeof(cl_uint);
            cl_event *copied = ocl_event();
            OCL_CALL(clEnqueueCopyBuffer, on, strands[from].state, strands[to].state, at, at,
                     sizeof(cl_uint), 2, both, copied);
            strands[to].model[word] = strands[from].model[word];
            latest[from] = latest[to] = *copied;
        } else {
            latest[to] = advance(&strands[to], on, ocl_random(), latest[to]);
        }
        OCL_CALL(clFlush, on);
    }

    for (int i = STRANDS - 1; i >= 0; i--)
        open_gate(gates[i]);
    OCL_CALL(clWaitForEvents, STRANDS, latest);
    for (int i = 0; i < STRANDS; i++)
        assert_sequence(&strands[i], queue);
}

static void barriers_alone(void)
{
    cl_command_queue unordered = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    struct sequence sequence = new_sequence();
    for (cl_uint step = 0; step < STEPS; step++) {
        advance(&sequence, unordered, step, NULL);
        OCL_CALL(clEnqueueBarrierWithWaitList, unordered, 0, NULL, NULL);
    }
    assert_sequence(&sequence, unordered);
}

/* Clause: Migrating Memory Objects. */
static void migrations_keep_contents(void)
{
    struct sequence sequence = new_sequence();
    for (cl_uint step = 0; step < 6; step++) {
        advance(&sequence, queue, step, NULL);
        OCL_CALL(clEnqueueMigrateMemObjects, queue, 1, &sequence.state,
                 step % 3 ? CL_MIGRATE_MEM_OBJECT_HOST : 0, 0, NULL, NULL);
    }
    assert_sequence(&sequence, queue);
}

/* After a flush, commands complete although the host only looks on. */
static void flush_suffices(void)
{
    struct sequence sequence = new_sequence();
    cl_event done = advance(&sequence, queue, 1, NULL);
    OCL_FLUSH();
    cl_int status = CL_QUEUED, earlier = CL_QUEUED;
    for (int polls = 0; status > CL_COMPLETE && polls < WORK_MILLISECONDS; polls++) {
        status = status_of(done);
        OCL_ASSERTM(status <= earlier, "the command's status went backwards");
        earlier = status;
        sleep_milliseconds(1);
    }
    OCL_ASSERT_EQUAL(status, CL_COMPLETE);
}

/* Many rounds, because a status that lags behind clFinish is a matter of timing. */
static void finish_completes_all(void)
{
    enum { ROUNDS = 60, BATCH = 5 * STRANDS };
    cl_command_queue on = new_queue(ocl_axis(0));
    struct sequence sequences[STRANDS];
    cl_event done[BATCH];
    for (int i = 0; i < STRANDS; i++)
        sequences[i] = new_sequence();
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < BATCH; i++)
            done[i] =
                advance(&sequences[i % STRANDS], on, i, i < STRANDS ? NULL : done[i - STRANDS]);
        OCL_CALL(clFinish, on);
        OCL_ASSERT_EACH_EQUAL(i, BATCH, status_of(done[BATCH - 1 - i]), CL_COMPLETE);
    }
}

OCL_CASE(runtime_queues, "Runs graphs of dependent commands on in-order and out-of-order queues.")
{
    OCL_UTEST("one_in_order", .axes = {1, 0});
    OCL_UTEST("one_out_of_order", .axes = {1, 1});
    OCL_UTEST("three_in_order", .axes = {MOST_QUEUES, 0});
    OCL_UTEST("three_mixed", .axes = {MOST_QUEUES, 2});
    OCL_UTEST("barriers_alone", .run = barriers_alone);
    OCL_UTEST("migrations", .run = migrations_keep_contents);
    OCL_UTEST("flush", .run = flush_suffices);
    OCL_UTEST("finish_in_order", .run = finish_completes_all);
    OCL_UTEST("finish_out_of_order", .run = finish_completes_all,
              .axes = {CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE});
}
