/* Commands and kernels follow one another through views of one allocation, with no waits between.
 * A driver that keeps several copies of the data must keep them in step. */
#include "utests/lib/groups.h"
#include "utests/lib/tracked_command.h"

enum { MAX_VIEWS = 3, GROUP_SIZE = 32 };

static void run_kernel(const struct ocl_memory *view, size_t offset, size_t size)
{
    uint8_t *bytes = view->expected.start + offset;

    OCL_CREATE_KERNEL("buffer_sequence");
    OCL_ARGS(view->object, (cl_uint){offset}, (cl_uint){size});
    ocl_cover(size, 1, GROUP_SIZE, 1);
    OCL_NDRANGE(1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = bytes[i] * 5 + i + 1;
}

static void run_write(const struct ocl_memory *view, size_t offset, size_t size)
{
    const void *data = ocl_random_bytes(size);

    OCL_CALL(clEnqueueWriteBuffer, queue, view->object, CL_FALSE, offset, size, data, 0, NULL,
             NULL);
    memcpy(view->expected.start + offset, data, size);
}

static void run_fill(const struct ocl_memory *view, size_t offset, size_t size)
{
    const uint8_t byte = ocl_random();

    OCL_CALL(clEnqueueFillBuffer, queue, view->object, &byte, 1, offset, size, 0, NULL, NULL);
    memset(view->expected.start + offset, byte, size);
}

/* Out and back one byte further on. The go-between is released while still in use. */
static void run_copy(const struct ocl_memory *view, size_t offset, size_t size)
{
    cl_mem between;

    OCL_CREATE_BUFFER(between, 0, size, NULL);
    OCL_CALL(clEnqueueCopyBuffer, queue, view->object, between, offset, 0, size, 0, NULL, NULL);
    OCL_CALL(clEnqueueCopyBuffer, queue, between, view->object, 0, offset + 1, size - 1, 0, NULL,
             NULL);
    OCL_CALL(clReleaseMemObject, between);
    memmove(view->expected.start + offset + 1, view->expected.start + offset, size - 1);
}

static void run_map(const struct ocl_memory *view, size_t offset, size_t size)
{
    const struct ocl_box span = {{offset}, {size, 1, 1}, .way = ocl_way(0)};
    void *mapping = ocl_use_mapping(view, &span, CL_MAP_READ | CL_MAP_WRITE);

    OCL_CALL(clEnqueueUnmapMemObject, queue, view->object, mapping, 0, NULL, NULL);
}

static const struct step {
    const char *name;
    void (*run)(const struct ocl_memory *view, size_t offset, size_t size);
} steps[] = {
    {"kernel", run_kernel}, {"write", run_write}, {"fill", run_fill},
    {"copy", run_copy},     {"map", run_map},
};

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
}

OCL_CLAUSE("Buffer Objects")
