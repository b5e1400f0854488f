/* Commands and kernels follow one another through views of one allocation, with no waits between.
 * A driver that keeps several copies of the data must keep them in step. */
#include "mapping.h"
#include "tracked_buffer.h"

enum { VIEWS = 3, GROUP_SIZE = 32 };

struct place {
    const struct tracked_buffer *view;
    size_t offset, size;
};

static void run_kernel(struct place place)
{
    const cl_uint offset = place.offset, size = place.size;
    uint8_t *bytes = place.view->expected + offset;

    OCL_ARG(0, place.view->object);
    OCL_ARG(1, offset);
    OCL_ARG(2, size);
    locals[0] = GROUP_SIZE;
    globals[0] = ocl_round_up(size, GROUP_SIZE);
    OCL_NDRANGE(1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = bytes[i] * 5 + i + 1;
}

static void run_write(struct place place)
{
    const void *data = ocl_random_bytes(place.size);

    OCL_CALL(clEnqueueWriteBuffer, queue, place.view->object, CL_FALSE, place.offset, place.size,
             data, 0, NULL, NULL);
    memcpy(place.view->expected + place.offset, data, place.size);
}

static void run_fill(struct place place)
{
    const uint8_t byte = ocl_random();

    OCL_CALL(clEnqueueFillBuffer, queue, place.view->object, &byte, 1, place.offset, place.size, 0,
             NULL, NULL);
    memset(place.view->expected + place.offset, byte, place.size);
}

/* Out and back one byte further on. The go-between is released while still in use. */
static void run_copy(struct place place)
{
    uint8_t *bytes = place.view->expected + place.offset;
    cl_mem between;

    OCL_CREATE_BUFFER(between, 0, place.size, NULL);
    OCL_CALL(clEnqueueCopyBuffer, queue, place.view->object, between, place.offset, 0, place.size,
             0, NULL, NULL);
    OCL_CALL(clEnqueueCopyBuffer, queue, between, place.view->object, 0, place.offset + 1,
             place.size - 1, 0, NULL, NULL);
    OCL_CALL(clReleaseMemObject, between);
    memmove(bytes + 1, bytes, place.size - 1);
}

static void run_map(struct place place)
{
    const cl_map_flags flags = CL_MAP_READ | CL_MAP_WRITE;
    const size_t region[3] = {place.size, 1, 1};
    void *mapped;

    OCL_CALL2(clEnqueueMapBuffer, mapped, queue, place.view->object, CL_TRUE, flags, place.offset,
              place.size, 0, NULL, NULL);
    use_mapping(flags, pitched_memory(mapped, 0, 0, region),
                pitched_memory(place.view->expected + place.offset, 0, 0, region), region,
                ocl_random_bytes(place.size));
    OCL_CALL(clEnqueueUnmapMemObject, queue, place.view->object, mapped, 0, NULL, NULL);
}

static const struct {
    const char *name;
    void (*run)(struct place);
} steps[] = {
    {"kernel", run_kernel}, {"write", run_write}, {"fill", run_fill},
    {"copy", run_copy},     {"map", run_map},
};

static void run_step(size_t step, const struct tracked_buffer *view)
{
    /* Most of the view, so that successive steps always meet. */
    const size_t offset = ocl_random_below(view->size / 8);

    steps[step].run((struct place){view, offset, view->size - view->size / 8});
}

static void buffer_sequence(void)
{
    const size_t step = sub_buffer_margin(), views_used = ocl_axis(1);
    struct tracked_buffer views[VIEWS] = {track_buffer(ocl_axis(0), 5 * step + 3)};

    for (size_t i = 1; i < views_used; i++)
        views[i] = track_sub_buffer(&views[0], i * step, 2 * step + 1);
    OCL_CREATE_KERNEL("buffer_scramble");

    for (size_t pair = 0; pair < OCL_COUNT(steps) * OCL_COUNT(steps); pair++)
        for (size_t route = 0; route < views_used * views_used; route++) {
            const size_t first = pair / OCL_COUNT(steps), second = pair % OCL_COUNT(steps);
            const size_t first_view = route / views_used, second_view = route % views_used;

            ocl_trying("%s on the view at offset %zu, then %s on that at %zu", steps[first].name,
                       views[first_view].offset, steps[second].name, views[second_view].offset);
            run_step(first, &views[first_view]);
            run_step(second, &views[second_view]);
            assert_buffer(&views[0]);
        }
}

OCL_CASE(buffer_sequence,
         "Each pair of commands and kernels, through a buffer and its sub-buffers.")
{
    for (int kind = 0; kind < BUFFER_SUB; kind++) {
        OCL_UTEST(buffer_kind_name(kind), .axes = {kind, 1});
        OCL_UTEST(ocl_format("%s_with_subs", buffer_kind_name(kind)), .axes = {kind, VIEWS});
    }
}
