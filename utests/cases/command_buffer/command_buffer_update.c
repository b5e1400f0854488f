/* An update changes what it names in one recorded launch, from the next replay on. It leaves the
 * rest of that launch, the other launches and the kernel object alone. */
#include "utests/lib/mutable_launch.h"
#include "utests/lib/query.h"

#define SIZES (OCL_DISPATCH(GLOBAL_OFFSET) | OCL_DISPATCH(GLOBAL_SIZE) | OCL_DISPATCH(LOCAL_SIZE))

enum { SCALAR = 1, VECTOR = 2, POINTER = 4, REPORTS = 8, SCRATCH = 16, SVM = 32 };

static const struct update {
    const char *name;
    cl_bitfield fields;
    unsigned arguments;
    cl_uint dimensions;
} updates[] = {
    {"scalar", OCL_DISPATCH(ARGUMENTS), SCALAR, 1},
    {"vector", OCL_DISPATCH(ARGUMENTS), VECTOR, 1},
    {"input", OCL_DISPATCH(ARGUMENTS), POINTER, 1},
    {"output", OCL_DISPATCH(ARGUMENTS), REPORTS, 1},
    {"local_memory", OCL_DISPATCH(ARGUMENTS), SCRATCH, 1},
    {"svm", OCL_DISPATCH(ARGUMENTS), SVM, 1},
    {"svm_and_exec_info", OCL_DISPATCH(ARGUMENTS) | OCL_DISPATCH(EXEC_INFO), SVM, 1},
    {"offset", OCL_DISPATCH(GLOBAL_OFFSET), 0, 1},
    {"offset_3d", OCL_DISPATCH(GLOBAL_OFFSET), 0, 3},
    {"global_size", OCL_DISPATCH(GLOBAL_SIZE), 0, 1},
    {"global_size_3d", OCL_DISPATCH(GLOBAL_SIZE), 0, 3},
    {"local_size", OCL_DISPATCH(LOCAL_SIZE), 0, 1},
    {"everything", OCL_DISPATCH(ARGUMENTS) | SIZES, SCALAR | VECTOR | POINTER | REPORTS, 2},
};

static struct ocl_reported_launch new_launch(const struct update *update)
{
    return ocl_new_reported_launch(update->dimensions,
                                   update->arguments & SVM ? ocl_svm_kinds : ocl_buffer_kinds);
}

/* Changes the launch, and returns the update that asks the same of the driver. */
static struct ocl_mutable_dispatch_config change(struct ocl_reported_launch *launch,
                                                 const struct update *update, int turn)
{
    cl_mutable_dispatch_arg_khr *list = ocl_alloc((OCL_SCRATCH_ARG + 1) * sizeof *list);
    struct ocl_mutable_dispatch_config config = {0};

#define NEW_ARGUMENT(...) (list[config.num_args++] = (cl_mutable_dispatch_arg_khr){__VA_ARGS__})
    if (update->arguments & SCALAR) {
        launch->scalar = ocl_random();
        NEW_ARGUMENT(OCL_SCALAR_ARG, sizeof launch->scalar, &launch->scalar);
    }
    if (update->arguments & VECTOR) {
        ocl_fill_random(&launch->vector, sizeof launch->vector);
        NEW_ARGUMENT(OCL_VECTOR_ARG, sizeof launch->vector, &launch->vector);
    }
    if (update->arguments & (POINTER | SVM))
        launch->pointed = ocl_track_buffer(launch->pointed->kind, sizeof(cl_uint));
    if (update->arguments & POINTER)
        NEW_ARGUMENT(OCL_POINTED_ARG, sizeof(cl_mem), &launch->pointed->object);
    if (update->arguments & REPORTS) {
        launch->reports = ocl_new_reports();
        NEW_ARGUMENT(OCL_REPORTS_ARG, sizeof(cl_mem), &launch->reports);
    }
    if (update->arguments & SCRATCH)
        NEW_ARGUMENT(OCL_SCRATCH_ARG, 64 << turn, NULL);
    config.arg_list = config.num_args ? list : NULL;
    if (update->arguments & SVM) {
        list[0] = (cl_mutable_dispatch_arg_khr){OCL_POINTED_ARG, 0, launch->pointed->host.start};
        config.num_svm_args = 1;
        config.arg_svm_list = list;
    }
    if (update->fields & OCL_DISPATCH(EXEC_INFO)) {
        cl_mutable_dispatch_exec_info_khr *info = ocl_alloc(sizeof *info);

        *info = (cl_mutable_dispatch_exec_info_khr){CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void *),
                                                    &launch->pointed->host.start};
        config.num_exec_infos = 1;
        config.exec_info_list = info;
    }

    if (update->fields & SIZES)
        config.work_dim = launch->dimensions;
    for (cl_uint axis = 0; axis < launch->dimensions; axis++) {
        if (update->fields & OCL_DISPATCH(GLOBAL_OFFSET))
            launch->offset[axis] = turn ? 0 : 100 + axis;
        if (update->fields & OCL_DISPATCH(GLOBAL_SIZE))
            launch->global[axis] = axis ? 4 - turn : turn ? 12 : 48;
    }
    if (update->fields & OCL_DISPATCH(LOCAL_SIZE))
        launch->local[0] = turn ? 2 : 1;
    config.global_work_offset =
        update->fields & OCL_DISPATCH(GLOBAL_OFFSET) ? launch->offset : NULL;
    config.global_work_size = update->fields & OCL_DISPATCH(GLOBAL_SIZE) ? launch->global : NULL;
    config.local_work_size = update->fields & OCL_DISPATCH(LOCAL_SIZE) ? launch->local : NULL;
    return config;
}

static void check_sizes(cl_mutable_command_khr handle, const struct ocl_reported_launch *launch)
{
    const struct ocl_queried of = OCL_OF(MUTABLE_COMMAND, handle);
    const size_t bytes = launch->dimensions * sizeof(size_t);

    OCL_CHECK("offset_query")
        ocl_assert_answer(of, OCL_DISPATCH(GLOBAL_WORK_OFFSET), launch->offset, bytes);
    OCL_CHECK("global_size_query")
        ocl_assert_answer(of, OCL_DISPATCH(GLOBAL_WORK_SIZE), launch->global, bytes);
    OCL_CHECK("local_size_query")
        ocl_assert_answer(of, OCL_DISPATCH(LOCAL_WORK_SIZE), launch->local, bytes);
}

static void command_buffer_update(void)
{
    const struct update *update = ocl_axis_row("update");

    ocl_require_mutable(update->fields);

    cl_command_buffer_khr recorded = ocl_new_command_buffer(queue, CL_COMMAND_BUFFER_MUTABLE_KHR);
    const struct ocl_reported_launch bystander = new_launch(update);
    ocl_record_mutable(&bystander, recorded, update->fields);
    const struct ocl_reported_launch original = new_launch(update);
    struct ocl_reported_launch launch = original;
    cl_mutable_command_khr handle = ocl_record_mutable(&launch, recorded, update->fields);

    ocl_replay_and_wait(ocl_finalize(recorded));
    ocl_assert_reports(&launch);
    for (int turn = 0; turn < 2; turn++) {
        struct ocl_mutable_dispatch_config config = change(&launch, update, turn);

        config.command = handle;
        OCL_CALL(ocl_update_launches, recorded, 1, &config);
        OCL_CHECK("%s", turn ? "second" : "first") {
            for (int i = 0; i < 2; i++) {
                ocl_replay_and_wait(recorded);
                ocl_assert_reports(&launch);
                ocl_assert_reports(&bystander);
            }
            if (update->fields & SIZES)
                check_sizes(handle, &launch);
        }
    }
    OCL_CHECK("kernel_object") {
        memcpy(ocl_offsets, original.offset, sizeof ocl_offsets);
        ocl_launch(kernel, original.dimensions, original.global, original.local);
        ocl_assert_reports(&original);
    }
}

static void two_at_once(void)
{
    const struct update both[] = {{NULL, OCL_DISPATCH(GLOBAL_OFFSET), 0, 1},
                                  {NULL, OCL_DISPATCH(GLOBAL_SIZE), 0, 1}};

    ocl_require_mutable(both[0].fields | both[1].fields);

    cl_command_buffer_khr recorded = ocl_new_command_buffer(queue, CL_COMMAND_BUFFER_MUTABLE_KHR);
    struct ocl_reported_launch launches[2];
    struct ocl_mutable_dispatch_config configs[2];

    for (int i = 0; i < 2; i++) {
        launches[i] = new_launch(&both[i]);
        cl_mutable_command_khr handle = ocl_record_mutable(&launches[i], recorded, both[i].fields);
        configs[i] = change(&launches[i], &both[i], 0);
        configs[i].command = handle;
    }
    OCL_CALL(ocl_update_launches, ocl_finalize(recorded), 2, configs);
    ocl_replay_and_wait(recorded);
    ocl_assert_reports(&launches[0]);
    ocl_assert_reports(&launches[1]);
}

/* An update is for future enqueues, so a replay that is still held back keeps the old launch. */
static void while_pending(void)
{
    const struct update update = {NULL, OCL_DISPATCH(ARGUMENTS), SCALAR | REPORTS, 1};

    ocl_require_mutable(update.fields);
    ocl_require_command_buffer_capability(CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR,
                                          "simultaneous use");

    cl_command_buffer_khr recorded = ocl_new_command_buffer(
        queue, CL_COMMAND_BUFFER_MUTABLE_KHR | CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR);
    const struct ocl_reported_launch before = new_launch(&update);
    struct ocl_reported_launch after = before;
    struct ocl_mutable_dispatch_config config = change(&after, &update, 0);
    cl_event gate = ocl_new_gate(ctx);

    config.command = ocl_record_mutable(&before, recorded, update.fields);
    ocl_replay(ocl_finalize(recorded), gate);
    OCL_CALL(ocl_update_launches, recorded, 1, &config);
    ocl_replay(recorded, NULL);
    ocl_open_gate(gate);
    OCL_CHECK("pending")
        ocl_assert_reports(&before);
    OCL_CHECK("next")
        ocl_assert_reports(&after);
}

static void queries(void)
{
    ocl_require_mutable(0);

    const cl_bitfield fields = ocl_device_number(CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR);
    cl_command_buffer_khr recorded = ocl_new_command_buffer(queue, CL_COMMAND_BUFFER_MUTABLE_KHR);
    const struct ocl_reported_launch launch = ocl_new_reported_launch(2, ocl_buffer_kinds);
    cl_mutable_command_khr handle = ocl_record_mutable(&launch, recorded, fields);
    const struct ocl_queried of = OCL_OF(MUTABLE_COMMAND, handle);

    OCL_CHECK_ANSWER(of, CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR, cl_command_queue, queue);
    OCL_CHECK_ANSWER(of, CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR, cl_command_buffer_khr, recorded);
    OCL_CHECK_ANSWER(of, CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR, cl_command_type,
                     CL_COMMAND_NDRANGE_KERNEL);
    OCL_CHECK_ANSWER(of, CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR, cl_properties,
                     OCL_DISPATCH(UPDATABLE_FIELDS), fields, 0);
    OCL_CHECK_ANSWER(of, CL_MUTABLE_DISPATCH_KERNEL_KHR, cl_kernel, kernel);
    OCL_CHECK_ANSWER(of, CL_MUTABLE_DISPATCH_DIMENSIONS_KHR, cl_uint, 2);
    check_sizes(handle, &launch);
}

OCL_CASE(command_buffer_update, "Updates the arguments and sizes of recorded launches.")
{
    OCL_AXIS(update, updates)
        OCL_UTEST("{update}");
    OCL_UTEST("two_at_once", .run = two_at_once);
    OCL_UTEST("while_pending", .run = while_pending);
    OCL_UTEST("queries", .run = queries);
}

OCL_CLAUSE("Mutable Commands")
OCL_COVERS("cl_khr_command_buffer_mutable_dispatch")
