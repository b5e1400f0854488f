/* Runs a twin on the device, and on the host with a thread for each work-item. Both take the
 * group's shape from `locals`. */
#include "utests/lib/twin.h"

#include "utests/lib/building.h"
#include "utests/lib/groups.h"

#include <pthread.h>

/* The group that is running on the host. */
static struct {
    size_t id;
    cl_uint *out;
    const cl_uint *in;
    pthread_barrier_t meeting;
} group;
static _Thread_local size_t place_in_group;

static cl_uint dimensions(const struct ocl_twin *twin)
{
    return 1 + (twin->shape[1] > 0) + (twin->shape[2] > 0);
}

size_t ocl_twin_local_id(int dimension)
{
    size_t place = place_in_group;
    for (int lower = 0; lower < dimension; lower++)
        place /= locals[lower];
    return place % locals[dimension];
}

size_t ocl_twin_group_id(int dimension)
{
    return dimension == 0 ? group.id : 0;
}

void ocl_twin_barrier(int fences)
{
    pthread_barrier_wait(&group.meeting);
}

static void *run_item(void *place)
{
    const struct ocl_twin *twin = ocl_data();
    place_in_group = *(const size_t *)place;
    twin->on_host(group.out, group.in);
    return NULL;
}

static void run_on_host(cl_uint *out, const cl_uint *in, size_t items)
{
    pthread_t *threads = ocl_alloc(items * sizeof *threads);
    size_t *places = ocl_alloc(items * sizeof *places);
    group.out = out;
    group.in = in;
    OCL_ASSERT(pthread_barrier_init(&group.meeting, NULL, items) == 0);
    for (group.id = 0; group.id < OCL_TWIN_GROUPS; group.id++) {
        for (size_t i = 0; i < items; i++) {
            places[i] = i;
            OCL_ASSERT(pthread_create(&threads[i], NULL, run_item, &places[i]) == 0);
        }
        for (size_t i = 0; i < items; i++)
            pthread_join(threads[i], NULL);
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
        run_on_host(expected, in, items);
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
