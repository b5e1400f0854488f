/* Recorded commands keep the order that their queue, their sync points or a barrier gives them.
 * Each round fills a buffer, copies it to two others, and has a kernel step each of those; a
 * command that runs out of turn leaves other words. */
#include "utests/lib/command_buffer.h"

enum { ROUNDS = 12, BRANCHES = 2 };
enum { BY_QUEUE, BY_POINTS, BY_BARRIER, BY_LISTING_BARRIER };
static const char *const means_names[] = {"queue", "sync_points", "barriers",
                                          "barriers_with_lists"};

static const struct layout {
    const char *name;
    cl_command_queue_properties properties;
    cl_uint queues;
} layouts[] = {{"in_order", 0, 1}, {"out_of_order", OCL_OUT_OF_ORDER, 1}, {"two_queues", 0, 2}};

/* A stage's commands may run side by side, and all follow those of the stage before. */
struct stages {
    cl_command_buffer_khr recorded;
    cl_command_queue queues[BRANCHES];
    cl_uint earlier_count, count;
    cl_sync_point_khr earlier[BRANCHES], points[BRANCHES];
};

static struct ocl_recording next_command(struct stages *stages)
{
    const cl_uint waits = ocl_axis_value("means") == BY_POINTS ? stages->earlier_count : 0;
    const cl_uint branch = stages->count++;

    return OCL_INTO(stages->recorded, stages->queues[1] ? stages->queues[branch] : NULL,
                    .waits = waits, waits ? stages->earlier : NULL, &stages->points[branch]);
}

static void end_stage(struct stages *stages)
{
    const struct ocl_command barrier = {.type = CL_COMMAND_BARRIER};

    if (ocl_axis_value("means") == BY_BARRIER)
        OCL_CALL(ocl_record, &barrier, OCL_INTO(stages->recorded));
    if (ocl_axis_value("means") == BY_LISTING_BARRIER)
        OCL_CALL(ocl_record, &barrier,
                 OCL_INTO(stages->recorded, .waits = stages->count, stages->points));
    memcpy(stages->earlier, stages->points, sizeof stages->points);
    stages->earlier_count = stages->count;
    stages->count = 0;
}

static void record_round(struct stages *stages, struct ocl_sequence *branches[], cl_uint round)
{
    const size_t place = round * sizeof(cl_uint);
    cl_uint *word = ocl_random_bytes(sizeof *word);
    const struct ocl_command fill = {CL_COMMAND_FILL_BUFFER, .from.memory = word,
                                     .to.object = buf[0], .region = {OCL_STATE_BYTES},
                                     .pattern_size = sizeof *word};

    OCL_CALL(ocl_record, &fill, next_command(stages));
    end_stage(stages);
    for (int i = 0; i < BRANCHES; i++) {
        const struct ocl_command copy = {CL_COMMAND_COPY_BUFFER, .from.object = buf[0],
                                         .to = {branches[i]->state, .origin = {place}},
                                         .region = {sizeof *word}};

        OCL_CALL(ocl_record, &copy, next_command(stages));
        branches[i]->model[round] = *word;
    }
    end_stage(stages);
    for (int i = 0; i < BRANCHES; i++) {
        const struct ocl_recording how = next_command(stages);

        *how.point = ocl_record_advance(branches[i], round + i, how);
        ocl_advance_model(branches[i], round + i);
    }
    end_stage(stages);
}

static void command_buffer_order(void)
{
    const struct layout *layout = ocl_axis_row("layout");
    struct stages stages = {0};

    if (layout->queues > 1) {
        ocl_require_extension(OCL_MULTI_DEVICE);
        ocl_require_command_buffer_capability(CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR,
                                              "several queues");
    }
    for (cl_uint i = 0; i < layout->queues; i++)
        stages.queues[i] = ocl_new_command_buffer_queue(layout->properties);
    OCL_CALL2(ocl_create_command_buffer, stages.recorded, layout->queues, stages.queues, NULL);
    OCL_CREATE_BUFFER(buf[0], 0, OCL_STATE_BYTES, NULL);

    struct ocl_sequence *branches[BRANCHES] = {ocl_new_sequence(NULL), ocl_new_sequence(NULL)};
    for (cl_uint round = 0; round < ROUNDS; round++)
        record_round(&stages, branches, round);
    ocl_replay_and_wait(ocl_finalize(stages.recorded));
    for (int i = 0; i < BRANCHES; i++)
        ocl_assert_sequence(branches[i], queue);
}

OCL_CASE(command_buffer_order, "Orders recorded fills, copies and launches by each means.")
{
    OCL_AXIS(layout, layouts)
        OCL_AXIS_NAMES(means, means_names)
            if (layout->queues > 1 ? means == BY_POINTS : means != BY_QUEUE || !layout->properties)
                OCL_UTEST("{layout}_by_{means}",
                          .covers = layout->queues > 1 ? OCL_MULTI_DEVICE : NULL);
}

OCL_CLAUSE("Command-Buffers; Recording Commands to a Command-Buffer")
OCL_COVERS("cl_khr_command_buffer")
