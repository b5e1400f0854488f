/* One command buffer on the queues of two devices, and copies of it that use other queues. */
#include "utests/lib/command_buffer.h"
#include "utests/lib/devices.h"
#include "utests/lib/query.h"

enum { STEPS = 10 };

static void require_of_platform(cl_bitfield capability, const char *what)
{
    ocl_require_extension(OCL_MULTI_DEVICE);
    ocl_require_command_buffers(0);
    if (!(OCL_QUERY(clGetPlatformInfo, platform, CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR) &
          capability))
        ocl_skip("needs a platform with %s of command buffers", what);
}

/* The steps take the queues in turn, and each waits for the one before. */
static cl_command_buffer_khr record_in_turn(const struct ocl_sequence *sequence, cl_uint count,
                                            const cl_command_queue *queues)
{
    cl_command_buffer_khr recorded;
    cl_sync_point_khr last;

    OCL_CALL2(ocl_create_command_buffer, recorded, count, queues, NULL);
    for (cl_uint i = 0; i < STEPS; i++)
        last = ocl_record_advance(
            sequence, i, OCL_INTO(recorded, queues[i % count], .waits = i > 0, i ? &last : NULL));
    return ocl_finalize(recorded);
}

static void assert_replay(cl_command_buffer_khr recorded, struct ocl_sequence *sequence,
                          cl_command_queue reader)
{
    ocl_replay_and_wait(recorded);
    for (cl_uint i = 0; i < STEPS; i++)
        ocl_advance_model(sequence, i);
    ocl_assert_sequence(sequence, reader);
}

static void command_buffer_devices(void)
{
    require_of_platform(CL_COMMAND_BUFFER_PLATFORM_UNIVERSAL_SYNC_KHR, "universal sync");

    const struct ocl_device_pair pair = ocl_new_device_pair(ocl_axis_value("pairing"));
    struct ocl_sequence *sequence = ocl_sequence_in(pair.context);
    cl_command_buffer_khr recorded = record_in_turn(sequence, 2, pair.queues);

    OCL_CHECK_ANSWER(OCL_OF(COMMAND_BUFFER, recorded), CL_COMMAND_BUFFER_QUEUES_KHR,
                     cl_command_queue, pair.queues[0], pair.queues[1]);
    OCL_CHECK("replay")
        for (int i = 0; i < 2; i++)
            assert_replay(recorded, sequence, pair.queues[i]);
    OCL_CHECK("queue_left_out") {
        OCL_CALL2(ocl_create_command_buffer, recorded, 2, pair.queues, NULL);
        OCL_ASSERT_ERROR(
            ocl_record(&(struct ocl_command){.type = CL_COMMAND_BARRIER}, OCL_INTO(recorded)),
            CL_INVALID_COMMAND_QUEUE, "Recording Commands to a Command-Buffer");
    }
}

static cl_command_buffer_khr remap(cl_command_buffer_khr original, cl_bool automatic, cl_uint count,
                                   const cl_command_queue *queues, cl_int *status)
{
    cl_command_buffer_khr copy =
        OCL_EXT(clRemapCommandBufferKHR)(original, automatic, count, queues, 0, NULL, NULL, status);
    return copy ? OCL_OWN(copy, OCL_EXT(clReleaseCommandBufferKHR)) : NULL;
}

static void check_remap_refused(const char *name, cl_command_buffer_khr original, cl_uint count,
                                const cl_command_queue *queues, cl_int error)
{
    OCL_CHECK("%s", name) {
        cl_int status = CL_SUCCESS;
        const void *copy = remap(original, CL_FALSE, count, queues, &status);

        OCL_ASSERT_ERROR(status, error, "Remapping Command-Buffers");
        OCL_ASSERT(!copy);
    }
}

static void remapped(void)
{
    const cl_bool automatic = ocl_axis_value("automatic");

    require_of_platform(automatic ? CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR
                                  : CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR,
                        "this remapping");

    const struct ocl_device_pair pair =
        ocl_has_axis("pairing")
            ? ocl_new_device_pair(ocl_axis_value("pairing"))
            : (struct ocl_device_pair){ctx, .queues = {queue, ocl_new_queue(ctx, 0)}};
    struct ocl_sequence *sequence = ocl_sequence_in(pair.context);
    cl_command_buffer_khr original = record_in_turn(sequence, 1, pair.queues), copy;

    OCL_CALL2(remap, copy, original, automatic, 1, &pair.queues[1]);
    OCL_CHECK_ANSWER(OCL_OF(COMMAND_BUFFER, copy), CL_COMMAND_BUFFER_STATE_KHR, cl_uint,
                     CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR);
    OCL_CHECK_ANSWER(OCL_OF(COMMAND_BUFFER, copy), CL_COMMAND_BUFFER_QUEUES_KHR, cl_command_queue,
                     pair.queues[1]);
    OCL_CHECK("replay") {
        assert_replay(copy, sequence, pair.queues[1]);
        assert_replay(original, sequence, pair.queues[0]);
    }
}

/* Nothing but the barriers orders the steps. */
static void remap_barriers(void)
{
    require_of_platform(CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR, "remapping");

    const cl_command_queue_properties any_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    cl_command_queue other = ocl_new_command_buffer_queue(any_order);
    cl_command_buffer_khr copy,
        original = ocl_new_command_buffer(ocl_new_command_buffer_queue(any_order), 0);
    struct ocl_sequence *sequence = ocl_new_sequence(NULL);

    for (cl_uint i = 0; i < STEPS; i++) {
        ocl_record_advance(sequence, i, OCL_INTO(original));
        OCL_CALL(ocl_record, &(struct ocl_command){.type = CL_COMMAND_BARRIER}, OCL_INTO(original));
    }
    OCL_CALL2(remap, copy, ocl_finalize(original), CL_FALSE, 1, &other);
    OCL_CHECK("replay")
        assert_replay(copy, sequence, queue);
}

static void remap_errors(void)
{
    require_of_platform(CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR, "remapping");

    cl_command_buffer_khr original = record_in_turn(ocl_new_sequence(NULL), 1, &queue);
    const cl_command_queue two[] = {queue, ocl_new_queue(ctx, 0)}, none[] = {NULL};
    const cl_command_queue foreign[] = {ocl_new_queue(ocl_new_context(), 0)};

    check_remap_refused("no_command_buffer", NULL, 1, two, CL_INVALID_COMMAND_BUFFER_KHR);
    check_remap_refused("count_0", original, 0, two, CL_INVALID_VALUE);
    check_remap_refused("no_list", original, 1, NULL, CL_INVALID_VALUE);
    check_remap_refused("other_count", original, 2, two, CL_INVALID_VALUE);
    check_remap_refused("no_queue", original, 1, none, CL_INVALID_COMMAND_QUEUE);
    check_remap_refused("other_context", original, 1, foreign, CL_INVALID_CONTEXT);
}

static void sync_devices(void)
{
    size_t size;

    ocl_require_extension(OCL_MULTI_DEVICE);
    ocl_answer(OCL_OF(DEVICE, device), CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR, &size);
    OCL_ASSERT_EQUAL(size, ocl_device_number(CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR) *
                               sizeof(cl_device_id));
}

OCL_CASE(command_buffer_devices, "Spreads a command buffer over devices, and remaps it.")
{
    OCL_AXIS_NAMES(pairing, ocl_device_pairings)
        OCL_UTEST("across_{pairing}");
    OCL_AXIS_NUMBERS(automatic, CL_FALSE, CL_TRUE) {
        OCL_UTEST(automatic ? "remap_automatic" : "remap_queue", .run = remapped);
        OCL_AXIS_NAMES(pairing, ocl_device_pairings)
            if (!automatic)
                OCL_UTEST("remap_{pairing}", .run = remapped);
    }
    OCL_UTEST("remap_barriers", .run = remap_barriers);
    OCL_UTEST("remap_errors", .run = remap_errors);
    OCL_UTEST("sync_devices", .run = sync_devices);
}

OCL_CLAUSE("Command-Buffers and Multiple Devices; Remapping Command-Buffers")
OCL_COVERS("cl_khr_command_buffer_multi_device")
