/* Commands and kernels follow one another through views of one allocation, with no waits between.
 * A driver that keeps several copies of the data must keep them in step. */
#include "utests/lib/groups.h"
#include "utests/lib/pointers.h"
#include "utests/lib/tracked_command.h"

enum { MAX_VIEWS = 3, GROUP_SIZE = 32 };

static void run_kernel(const struct ocl_memory *view, size_t offset, size_t size)
{
    uint8_t *bytes = view->expected.start + offset;

    OCL_CREATE_KERNEL("buffer_sequence");
    ocl_set_memory_argument(0, view, 0);
    OCL_ARG(1, (cl_uint){offset});
    OCL_ARG(2, (cl_uint){size});
    ocl_cover(size, 1, GROUP_SIZE, 1);
    OCL_NDRANGE(1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = bytes[i] * 5 + i + 1;
}

/* `type` is the command for buffers. SVM and USM have one command for every transfer. */
static void transfer(const struct ocl_memory *view, cl_command_type type, struct ocl_side from,
                     struct ocl_side to, size_t size)
{
    struct ocl_command command = {view->object ? type : view->kind->copy, from, to,
                                  .region = {size}};

    OCL_CALL(ocl_enqueue, &command, queue, 0, NULL, NULL);
}

static void run_write(const struct ocl_memory *view, size_t offset, size_t size)
{
    void *data = ocl_random_bytes(size);

    transfer(view, CL_COMMAND_WRITE_BUFFER, (struct ocl_side){.memory = data},
             ocl_side_at(view, offset), size);
    memcpy(view->expected.start + offset, data, size);
}

static void run_fill(const struct ocl_memory *view, size_t offset, size_t size)
{
    uint8_t byte = ocl_random();
    struct ocl_command fill = ocl_fill_command(view, offset, size, &byte, 1);

    OCL_CALL(ocl_enqueue, &fill, queue, 0, NULL, NULL);
    memset(view->expected.start + offset, byte, size);
}

/* Out and back one byte further on. The go-between is host memory for SVM and USM, and else a
 * buffer, which is released while still in use. */
static void run_copy(const struct ocl_memory *view, size_t offset, size_t size)
{
    struct ocl_side between = {0};

    if (view->object)
        OCL_CREATE_BUFFER(between.object, 0, size, NULL);
    else
        between.memory = ocl_alloc(size);
    transfer(view, CL_COMMAND_COPY_BUFFER, ocl_side_at(view, offset), between, size);
    transfer(view, CL_COMMAND_COPY_BUFFER, between, ocl_side_at(view, offset + 1), size - 1);
    if (view->object)
        OCL_CALL(clReleaseMemObject, between.object);
    memmove(view->expected.start + offset + 1, view->expected.start + offset, size - 1);
}

static void run_map(const struct ocl_memory *view, size_t offset, size_t size)
{
    const struct ocl_box span = {{offset}, {size, 1, 1}, .way = ocl_way(0)};
    struct ocl_command unmap =
        ocl_unmap_command(view, ocl_use_mapping(view, &span, CL_MAP_READ | CL_MAP_WRITE));

    OCL_CALL(ocl_enqueue, &unmap, queue, 0, NULL, NULL);
}

static void run_in_place(const struct ocl_memory *view, size_t offset, size_t size)
{
    uint8_t *bytes = view->host.start + offset, *model = view->expected.start + offset;

    OCL_FINISH();
    OCL_ASSERT_BYTES(bytes, model, size);
    ocl_fill_random(model, size);
    memcpy(bytes, model, size);
}

static const struct step {
    const char *name;
    void (*run)(const struct ocl_memory *view, size_t offset, size_t size);
} steps[] = {
    {"kernel", run_kernel}, {"write", run_write}, {"fill", run_fill},
    {"copy", run_copy},     {"map", run_map},     {"in_place", run_in_place},
};

static bool applies(const struct step *step, const struct ocl_memory_kind *kind)
{
    if (step->run == run_map)
        return !kind->usm_type && kind != &ocl_svm_kinds[OCL_SYSTEM_SVM];
    return step->run != run_in_place || kind->unmapped_access;
}

/* Takes most of the view, so that successive steps always meet. */
static void run_step(const struct step *step, const struct ocl_memory *view)
{
    ocl_trying("%s on %s", step->name, view->text);
    step->run(view, ocl_random_below(view->size[0] / 8), view->size[0] - view->size[0] / 8);
}

static void buffer_sequence(void)
{
    const size_t spacing = ocl_sub_buffer_step(), count = ocl_axis_value("views");
    const struct ocl_memory *views[MAX_VIEWS] = {
        ocl_track_buffer(ocl_axis_row("kind"), 5 * spacing + 3)};

    for (size_t i = 1; i < count; i++)
        views[i] = ocl_track_view(views[0], i * spacing, 2 * spacing + 1);
    for (const struct step *first = steps; first < steps + OCL_COUNT(steps); first++)
        for (const struct step *second = steps; second < steps + OCL_COUNT(steps); second++)
            if (applies(first, views[0]->kind) && applies(second, views[0]->kind))
                OCL_CHECK("%s_then_%s", first->name, second->name)
                    for (size_t from = 0; from < count; from++)
                        for (size_t to = 0; to < count; to++) {
                            run_step(first, views[from]);
                            run_step(second, views[to]);
                            ocl_trying("first on view %zu, then on view %zu", from, to);
                            ocl_assert_memory(views[0]);
                        }
}

OCL_CASE(buffer_sequence,
         "Each pair of commands and kernels, through a buffer and its sub-buffers.")
{
    OCL_AXIS(kind, ocl_buffer_kinds)
        OCL_AXIS_NUMBERS(views, 1, MAX_VIEWS)
            if (!kind->guarded)
                OCL_UTEST(views == 1 ? "{kind}" : "{kind}_with_subs");
    OCL_AXIS_NUMBERS(views, MAX_VIEWS) {
        OCL_AXIS(kind, ocl_svm_kinds)
            OCL_UTEST("{kind}", .covers = kind->covers);
        OCL_AXIS_OF(kind, &ocl_addressed_kind, 1)
            OCL_UTEST("{kind}", .covers = kind->covers);
    }
}

OCL_CLAUSE("Buffer Objects")
