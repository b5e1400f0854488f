/* The same sums across a work-group: by hand in local memory, by the sub-group functions with local
 * memory between the sub-groups, and by the work-group functions. */
#include "utests/lib/group_shape.h"
#include "utests/lib/groups.h"
#include "utests/lib/language.h"

enum { GROUP_SIZE = 256, DISTINCT_GROUPS = 7, MOST_ROUNDS = 4096 };
enum { CPU_GROUPS = 128, GPU_GROUPS = 256 }; /* for each compute unit */

/* Each has a parameter of its own, so that the two are ranked apart. */
static const struct operation {
    const char *name, *rounds;
    bool is_scan;
} operations[] = {{"reduce", "reductions", false}, {"scan", "scans", true}};

static const char *require_nothing(void)
{
    return "";
}

static const char *require_sub_groups(void)
{
    return ocl_require_sub_groups(0);
}

static const char *require_work_groups(void)
{
    return ocl_require_language_2_feature("__opencl_c_work_group_collective_functions");
}

static const struct method {
    const char *name, *macro;
    const char *(*require)(void); /* returns build options */
} methods[] = {{"local_memory", "LOCAL_MEMORY", require_nothing},
               {"sub_group", "SUB_GROUP", require_sub_groups},
               {"work_group", "WORK_GROUP", require_work_groups}};

static void model_round(cl_uint *group, size_t size, bool is_scan)
{
    cl_uint total = 0, so_far = 0;

    for (size_t i = 0; i < size; i++)
        total += group[i];
    for (size_t i = 0; i < size; i++) {
        so_far += group[i];
        group[i] += (is_scan ? so_far : total) ^ group[i] >> 7;
    }
}

static void codegen_collectives(void)
{
    const struct operation *operation = ocl_axis_row("operation");
    const struct method *method = ocl_axis_row("method");
    const char *options = method->require();
    const size_t rounds = ocl_param(operation->rounds);

    if (rounds > MOST_ROUNDS)
        ocl_skip("a launch has at most %d %s", MOST_ROUNDS, operation->rounds);
    ocl_require_local_memory(4 * sizeof(cl_uint) * GROUP_SIZE);
    for (locals[0] = GROUP_SIZE;; locals[0] /= 2) {
        OCL_CREATE_KERNEL_WITH(
            "codegen_collectives",
            "%s -DMETHOD=%s -DIS_SCAN=%d -DROUNDS=%zu -DGROUP_SIZE=%zu -DDISTINCT_GROUPS=%d",
            options, method->macro, operation->is_scan, rounds, locals[0], DISTINCT_GROUPS);
        if (ocl_fit_group(locals[0]) == locals[0])
            break;
    }
    const size_t distinct = DISTINCT_GROUPS * locals[0];
    cl_uint *model = ocl_random_bytes(distinct * sizeof *model);
    globals[0] = locals[0] * ocl_device_number(CL_DEVICE_MAX_COMPUTE_UNITS) *
                 (ocl_is_cpu() ? CPU_GROUPS : GPU_GROUPS);
    buf[0] = ocl_input_buffer(model, distinct * sizeof *model);
    buf[1] = ocl_output_buffer(globals[0] * sizeof *model);
    OCL_ARGS(buf[0], buf[1]);

    OCL_MEASURE(.items = 1.0 * globals[0] * rounds, .counts = "values that go into a sum") {
        OCL_NDRANGE(1);
    }

    for (size_t group = 0; group < DISTINCT_GROUPS; group++)
        for (size_t round = 0; round < rounds; round++)
            model_round(model + group * locals[0], locals[0], operation->is_scan);
    const cl_uint *actual = ocl_read(buf[1]);
    OCL_ASSERT_EACH_EQUAL(i, globals[0], actual[i], model[i % distinct]);
}

OCL_CASE(codegen_collectives, "Sums and scans a group by collective functions and in local memory.")
{
    OCL_AXIS(operation, operations)
        OCL_AXIS(method, methods)
            OCL_BENCHMARK(NULL, .params = ocl_format("%s=16", operation->rounds),
                          .slow = operation->is_scan);
}
