/* Runs a twin on the device, and on the host with a thread for each work-item. Both take the
 * group's shape from `locals`. */
#include "utests/lib/twin.h"

#include "utests/lib/building.h"
#include "utests/lib/groups.h"
#include "utests/lib/query.h"

#include <pthread.h>

struct host_group {
    const struct ocl_twin *twin;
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

static cl_uint dimensions(const struct ocl_twin *twin)
{
    return 1 + (twin->shape[1] > 0) + (twin->shape[2] > 0);
}

size_t ocl_twin_local_size(int dimension)
{
    return locals[dimension];
}

size_t ocl_twin_local_id(int dimension)
{
    size_t index = self->index;
    for (int lower = 0; lower < dimension; lower++)
        index /= locals[lower];
    return index % locals[dimension];
}

size_t ocl_twin_group_id(int dimension)
{
    return dimension == 0 ? self->group->id : 0;
}

void ocl_twin_barrier(int fences)
{
    pthread_barrier_wait(&self->group->meeting);
}

static void *run_item(void *started)
{
    self = started;
    self->group->twin->on_host(self->group->out, self->group->in);
    return NULL;
}

static void run_on_host(struct host_group group, size_t items)
{
    struct host_item *members = ocl_alloc(items * sizeof *members);
    OCL_ASSERT(pthread_barrier_init(&group.meeting, NULL, items) == 0);
    for (group.id = 0; group.id < OCL_TWIN_GROUPS; group.id++) {
        for (size_t i = 0; i < items; i++) {
            members[i] = (struct host_item){.group = &group, .index = i};
            OCL_ASSERT(pthread_create(&members[i].thread, NULL, run_item, &members[i]) == 0);
        }
        for (size_t i = 0; i < items; i++)
            pthread_join(members[i].thread, NULL);
    }
    pthread_barrier_destroy(&group.meeting);
}

void ocl_check_twin(const char *file, size_t narrowest)
{
    const struct ocl_twin *twin = ocl_data();
    if (twin->require)
        twin->require();
    ocl_kernel_among_others(file, twin->name, twin->unoptimized ? "-cl-opt-disable" : NULL);
    for (int d = 0; d < 3; d++)
        globals[d] = locals[d] = ocl_max(twin->shape[d], 1);
    locals[0] = ocl_max(ocl_fit_group(locals[0]), ocl_min(locals[0], narrowest));
    globals[0] = OCL_TWIN_GROUPS * locals[0];
    ocl_require_group_shape(locals[0], locals[1], locals[2]);

    /* The second half of the output is there to show stray writes. */
    const size_t items = locals[0] * locals[1] * locals[2], count = 2 * OCL_TWIN_GROUPS * items;
    const size_t bytes = count * sizeof(cl_uint);
    const size_t input_bytes = OCL_TWIN_NUMBERS * sizeof(cl_uint) + bytes;
    cl_uint *in = ocl_random_bytes(input_bytes), *expected = ocl_alloc_zeroed(bytes);
    for (cl_uint k = 0; k < OCL_TWIN_NUMBERS; k++)
        in[k] = k;
    buf[0] = ocl_input_buffer(expected, bytes);
    buf[1] = ocl_input_buffer(in, input_bytes);
    OCL_ARGS(buf[0], buf[1]);

    OCL_CHECK("results") {
        run_on_host((struct host_group){.twin = twin, .out = expected, .in = in}, items);
        ocl_trying("kernel %s of %s, in %d groups of %zux%zux%zu", twin->name, file,
                   OCL_TWIN_GROUPS, locals[0], locals[1], locals[2]);
        OCL_NDRANGE(dimensions(twin));
        const cl_uint *out = ocl_read(buf[0]);
        OCL_ASSERT_EACH_EQUAL(i, count, out[i], expected[i]);
    }
}

void ocl_declare_twins(const struct ocl_twin *twins, size_t count)
{
    for (const struct ocl_twin *twin = twins; twin < twins + count; twin++) {
        const char *name = twin->name;
        if (twin->unoptimized)
            name = ocl_format("%s-unoptimized", name);
        else if (twin > twins && twin->on_host == twin[-1].on_host)
            for (cl_uint d = 0; d < dimensions(twin); d++)
                name = ocl_format("%s%c%zu", name, d == 0 ? '-' : 'x', twin->shape[d]);
        OCL_UTEST(name, .data = twin);
    }
}
