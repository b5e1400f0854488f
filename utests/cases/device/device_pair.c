/* Two devices in one context see each other's writes, and have a build of a program each. */
#include "utests/lib/devices.h"
#include "utests/lib/query.h"

static void context_queries(const struct ocl_device_pair *pair)
{
    const struct ocl_queried of = OCL_OF(CONTEXT, pair->context);

    OCL_CHECK_ANSWER(of, CL_CONTEXT_NUM_DEVICES, cl_uint, 2);
    OCL_CHECK("CL_CONTEXT_DEVICES") {
        const cl_device_id *listed =
            ocl_answer_of_size(of, CL_CONTEXT_DEVICES, sizeof pair->devices);
        const int first = listed[0] != pair->devices[0];

        OCL_ASSERT(listed[first] == pair->devices[0] && listed[1 - first] == pair->devices[1]);
    }
    OCL_CHECK_ANSWER(OCL_OF(QUEUE, pair->queues[1]), CL_QUEUE_DEVICE, cl_device_id,
                     pair->devices[1]);
}

/* Only events order the steps, and all are held back until the last is enqueued. */
static void take_turns(const struct ocl_device_pair *pair, bool migrating)
{
    struct ocl_sequence *sequence = ocl_sequence_in(pair->context);
    cl_event gate = ocl_new_gate(pair->context), last = gate;

    for (cl_uint i = 0; i < 10; i++) {
        cl_command_queue on = pair->queues[i % 2];

        if (migrating)
            OCL_CALL(clEnqueueMigrateMemObjects, on, 1, &sequence->state,
                     i % 3 ? 0 : CL_MIGRATE_MEM_OBJECT_HOST, 1, &last, NULL);
        last = ocl_advance(sequence, on, i, migrating ? NULL : last);
        OCL_CALL(clFlush, on);
    }
    ocl_assert_held_then_open(pair->queues[1], last, gate);
    OCL_WAIT_FOR(last);
    ocl_assert_sequence(sequence, pair->queues[0]);
}

static void in_turn(const struct ocl_device_pair *pair)
{
    take_turns(pair, false);
}

static void migrated(const struct ocl_device_pair *pair)
{
    take_turns(pair, true);
}

/* Each device changes its own sub-buffer at the same time; then each reads the whole. */
static void halves(const struct ocl_device_pair *pair)
{
    struct ocl_sequence *sequence = ocl_sequence_in(pair->context);
    size_t step = OCL_STATE_BYTES;

    for (int i = 0; i < 2; i++)
        step = ocl_max(step,
                       OCL_QUERY(clGetDeviceInfo, pair->devices[i], CL_DEVICE_MEM_BASE_ADDR_ALIGN) /
                           CHAR_BIT);

    uint8_t *model = ocl_random_bytes(3 * step), *actual = ocl_alloc(3 * step);
    OCL_CALL2(clCreateBuffer, buf[0], pair->context, CL_MEM_COPY_HOST_PTR, 3 * step, model);
    for (int i = 0; i < 2; i++) {
        const cl_buffer_region region = {(i + 1) * step, OCL_STATE_BYTES};

        OCL_CALL2(clCreateSubBuffer, sequence->state, buf[0], 0, CL_BUFFER_CREATE_TYPE_REGION,
                  &region);
        OCL_CALL(clSetKernelArg, sequence->kernel, 0, sizeof(cl_mem), &sequence->state);
        memcpy(sequence->model, model + region.origin, region.size);
        ocl_advance(sequence, pair->queues[i], i + 1, NULL);
        memcpy(model + region.origin, sequence->model, region.size);
    }
    for (int i = 0; i < 2; i++)
        OCL_CALL(clFinish, pair->queues[i]);
    for (int i = 0; i < 2; i++) {
        OCL_CALL(clEnqueueReadBuffer, pair->queues[i], buf[0], CL_TRUE, 0, 3 * step, actual,
                 OCL_NO_EVENTS);
        OCL_ASSERT_BYTES(actual, model, 3 * step);
    }
}

/* Both devices know the allocation by the same pointer. */
static void svm(const struct ocl_device_pair *pair)
{
    for (int i = 0; i < 2; i++)
        if (!ocl_has_version(2, 0) ||
            !OCL_QUERY(clGetDeviceInfo, pair->devices[i], CL_DEVICE_SVM_CAPABILITIES))
            ocl_skip("needs shared virtual memory");

    struct ocl_sequence *sequence = ocl_sequence_in(pair->context);
    void *state = clSVMAlloc(pair->context, CL_MEM_READ_WRITE, OCL_STATE_BYTES, 0);
    cl_uint *actual = ocl_alloc_zeroed(OCL_STATE_BYTES);

    OCL_ASSERT(state);
    OCL_CALL(clEnqueueSVMMemcpy, pair->queues[1], CL_TRUE, state, sequence->model, OCL_STATE_BYTES,
             OCL_NO_EVENTS);
    OCL_CALL(clSetKernelArgSVMPointer, sequence->kernel, 0, state);
    for (cl_uint i = 0; i < 4; i++)
        OCL_WAIT_FOR(ocl_advance(sequence, pair->queues[i % 2], i, NULL));
    OCL_CALL(clEnqueueSVMMemcpy, pair->queues[0], CL_TRUE, actual, state, OCL_STATE_BYTES,
             OCL_NO_EVENTS);
    OCL_ASSERT_EACH_EQUAL(i, OCL_STATE_WORDS, actual[i], sequence->model[i]);
}

static void image(const struct ocl_device_pair *pair)
{
    enum { SIDE = 9, BYTES = SIDE * SIDE * 4 };
    const size_t origin[3] = {0}, region[3] = {SIDE, SIDE, 1};
    const cl_image_desc description = {CL_MEM_OBJECT_IMAGE2D, SIDE, .image_height = SIDE};

    for (int i = 0; i < 2; i++)
        if (!OCL_QUERY(clGetDeviceInfo, pair->devices[i], CL_DEVICE_IMAGE_SUPPORT))
            ocl_skip("needs images");
    OCL_CALL2(clCreateImage, buf[0], pair->context, CL_MEM_READ_ONLY,
              &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8}, &description, NULL);
    for (int i = 0; i < 3; i++) {
        const void *pixels = ocl_random_bytes(BYTES);
        void *actual = ocl_alloc_zeroed(BYTES);
        cl_event *written = ocl_event();

        OCL_CALL(clEnqueueWriteImage, pair->queues[i % 2], buf[0], CL_FALSE, origin, region, 0, 0,
                 pixels, 0, NULL, written);
        OCL_CALL(clFlush, pair->queues[i % 2]);
        OCL_CALL(clEnqueueReadImage, pair->queues[1 - i % 2], buf[0], CL_TRUE, origin, region, 0, 0,
                 actual, 1, written, NULL);
        OCL_ASSERT_BYTES(actual, pixels, BYTES);
    }
}

static void check_runs(const char *name, cl_program built, cl_command_queue on)
{
    OCL_CHECK("%s", name) {
        struct ocl_sequence *sequence = ocl_new_sequence(built);

        ocl_advance(sequence, on, 1, NULL);
        ocl_assert_sequence(sequence, on);
    }
}

static cl_int build_status(cl_device_id of)
{
    return (cl_int)OCL_QUERY(clGetProgramBuildInfo, program, of, CL_PROGRAM_BUILD_STATUS);
}

static void built_for_one(const struct ocl_device_pair *pair)
{
    program = ocl_queueing_program(pair->context);
    OCL_CALL(clBuildProgram, program, 1, &pair->devices[1], NULL, NULL, NULL);

    const struct ocl_queried of = OCL_OF(PROGRAM, program);
    OCL_CHECK_ANSWER(of, CL_PROGRAM_NUM_DEVICES, cl_uint, 2);
    OCL_CHECK("binary_sizes") {
        const size_t *sizes = ocl_answer_of_size(of, CL_PROGRAM_BINARY_SIZES, 2 * sizeof *sizes);
        const cl_device_id *order =
            ocl_answer_of_size(of, CL_PROGRAM_DEVICES, sizeof pair->devices);

        OCL_ASSERT(sizes[order[1] == pair->devices[1]] > 0);
        /* A binary for one sub-device is also one for its root's other parts. */
        if (ocl_axis_value("pairing") == OCL_ROOT_DEVICES)
            OCL_ASSERT_EQUAL(sizes[order[1] != pair->devices[1]], 0);
    }
    OCL_CHECK("status_of_built")
        OCL_ASSERT_EQUAL(build_status(pair->devices[1]), CL_BUILD_SUCCESS);
    check_runs("launch", program, pair->queues[1]);
    if (ocl_axis_value("pairing") != OCL_ROOT_DEVICES)
        return;
    OCL_CHECK("status_of_other")
        OCL_ASSERT_EQUAL(build_status(pair->devices[0]), CL_BUILD_NONE);
    OCL_CHECK("launch_on_other") {
        cl_kernel unbuilt = ocl_new_sequence(program)->kernel;

        OCL_CALL(clSetKernelArg, unbuilt, 1, sizeof(cl_uint), &(cl_uint){1});
        OCL_ASSERT_ERROR(clEnqueueTask(pair->queues[0], unbuilt, OCL_NO_EVENTS),
                         CL_INVALID_PROGRAM_EXECUTABLE, "Executing Kernels");
    }
}

static void built_one_by_one(const struct ocl_device_pair *pair)
{
    program = ocl_queueing_program(pair->context);
    for (int i = 0; i < 2; i++)
        OCL_CALL(clBuildProgram, program, 1, &pair->devices[i], NULL, NULL, NULL);
    check_runs("first", program, pair->queues[0]);
    check_runs("second", program, pair->queues[1]);
}

static void from_binaries(const struct ocl_device_pair *pair)
{
    program = ocl_queueing_program(pair->context);
    OCL_CALL(clBuildProgram, program, 0, NULL, NULL, NULL, NULL);

    const struct ocl_queried of = OCL_OF(PROGRAM, program);
    const size_t *sizes = ocl_answer_of_size(of, CL_PROGRAM_BINARY_SIZES, 2 * sizeof *sizes);
    const cl_device_id *order = ocl_answer_of_size(of, CL_PROGRAM_DEVICES, sizeof pair->devices);
    OCL_ASSERT(sizes[0] > 0 && sizes[1] > 0);

    const unsigned char *binaries[] = {ocl_alloc(sizes[0]), ocl_alloc(sizes[1])};
    cl_int statuses[] = {1, 1};
    OCL_CALL(clGetProgramInfo, program, CL_PROGRAM_BINARIES, sizeof binaries, binaries, NULL);
    OCL_CALL2(clCreateProgramWithBinary, program, pair->context, 2, order, sizes, binaries,
              statuses);
    OCL_ASSERT_EACH_EQUAL(i, 2, statuses[i], CL_SUCCESS);
    OCL_CALL(clBuildProgram, program, 0, NULL, NULL, NULL, NULL);
    check_runs("first", program, pair->queues[0]);
    check_runs("second", program, pair->queues[1]);
}

static const struct use {
    const char *name;
    void (*run)(const struct ocl_device_pair *pair);
} uses[] = {
    {"context", context_queries},
    {"in_turn", in_turn},
    {"migrated", migrated},
    {"halves", halves},
    {"svm", svm},
    {"image", image},
    {"built_for_one", built_for_one},
    {"built_one_by_one", built_one_by_one},
    {"from_binaries", from_binaries},
};

static void device_pair(void)
{
    const struct use *use = ocl_axis_row("use");
    const struct ocl_device_pair pair = ocl_new_device_pair(ocl_axis_value("pairing"));

    use->run(&pair);
}

OCL_CASE(device_pair, "Shares memory and programs between two devices, or two parts of one.")
{
    OCL_AXIS_NAMES(pairing, ocl_device_pairings)
        OCL_AXIS(use, uses)
            OCL_UTEST("{pairing}_{use}");
}

OCL_CLAUSE("Contexts; Shared OpenCL Objects; Building Program Executables; Program Object Queries")
