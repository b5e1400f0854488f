/* Runs a twin on the host, with a thread for each work-item, and on the device. */
#include "twin.h"

#include "../../../kernels/compiler_twin.h"
#include "building.h"

#include <pthread.h>

enum { SHORT_ROW = 32 };

struct host_group {
    const struct twin *twin;
    size_t id;
    cl_uint *out;
    const cl_uint *in;
    pthread_barrier_t meeting;
};

struct host_item {
    struct host_group *group;
    size_t index;
    pthread_t thread;
};

static _Thread_local const struct host_item *self;

static size_t extent(const struct twin *twin, int dimension)
{
    return ocl_max(twin->shape[dimension], 1);
}

static size_t group_size(const struct twin *twin)
{
    return extent(twin, 0) * extent(twin, 1) * extent(twin, 2);
}

static cl_uint dimensions(const struct twin *twin)
{
    return 1 + (twin->shape[1] > 0) + (twin->shape[2] > 0);
}

size_t twin_local_size(int dimension)
{
    return extent(self->group->twin, dimension);
}

size_t twin_local_id(int dimension)
{
    size_t index = self->index;
    for (int lower = 0; lower < dimension; lower++)
        index /= twin_local_size(lower);
    return index % twin_local_size(dimension);
}

size_t twin_group_id(int dimension)
{
    return dimension == 0 ? self->group->id : 0;
}

void twin_barrier(int fences)
{
    pthread_barrier_wait(&self->group->meeting);
}

static void *run_item(void *started)
{
    self = started;
    self->group->twin->on_host(self->group->out, self->group->in);
    return NULL;
}

static void run_on_host(const struct twin *twin, cl_uint *out, const cl_uint *in)
{
    const size_t count = group_size(twin);
    struct host_item *members = ocl_alloc(count * sizeof *members);
    struct host_group group = {.twin = twin, .out = out, .in = in};

    OCL_ASSERT(pthread_barrier_init(&group.meeting, NULL, count) == 0);
    for (group.id = 0; group.id < GROUPS; group.id++) {
        for (size_t i = 0; i < count; i++) {
            members[i] = (struct host_item){.group = &group, .index = i};
            OCL_ASSERT(pthread_create(&members[i].thread, NULL, run_item, &members[i]) == 0);
        }
        for (size_t i = 0; i < count; i++)
            pthread_join(members[i].thread, NULL);
    }
    pthread_barrier_destroy(&group.meeting);
}

/* Returns the variant's twin, in a shape that the device can run. */
static const struct twin *load_kernel(const char *file)
{
    struct twin *twin = memcpy(ocl_alloc(sizeof *twin), ocl_data(), sizeof *twin);
    ocl_kernel_from_file(file, twin->name, twin->unoptimized ? "-cl-opt-disable" : NULL);
    if (twin->shape[0] > kernel_group_limit())
        twin->shape[0] = ocl_min(twin->shape[0], SHORT_ROW);
    ocl_require_group_size(group_size(twin));
    return twin;
}

void twin_check(const char *file)
{
    const struct twin *twin = load_kernel(file);
    /* The second half of the output is there to show stray writes. */
    const size_t count = 2 * GROUPS * group_size(twin), bytes = count * sizeof(cl_uint);
    const size_t input_bytes = (NUMBERS + count) * sizeof(cl_uint);
    cl_uint *in = ocl_random_bytes(input_bytes), *expected = ocl_alloc_zeroed(bytes);
    for (cl_uint k = 0; k < NUMBERS; k++)
        in[k] = k;

    buf[0] = ocl_input_buffer(expected, bytes);
    buf[1] = ocl_input_buffer(in, input_bytes);
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, buf[1]);
    for (int d = 0; d < 3; d++)
        globals[d] = locals[d] = extent(twin, d);
    globals[0] *= GROUPS;
    ocl_trying("kernel %s of %s, in %d groups of %zux%zux%zu", twin->name, file, GROUPS, locals[0],
               locals[1], locals[2]);
    OCL_NDRANGE(dimensions(twin));
    const cl_uint *out = ocl_read(buf[0]);

    run_on_host(twin, expected, in);
    OCL_ASSERT_EACH_EQUAL(i, count, out[i], expected[i]);
}

void twin_declare(const struct twin *twins, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct twin *twin = &twins[i];
        const char *name = twin->name;
        if (twin->unoptimized)
            name = ocl_format("%s-unoptimized", name);
        else if (i > 0 && twin->on_host == twins[i - 1].on_host)
            for (cl_uint d = 0; d < dimensions(twin); d++)
                name = ocl_format("%s%c%zu", name, d == 0 ? '-' : 'x', twin->shape[d]);
        OCL_UTEST(name, .data = twin);
    }
}
