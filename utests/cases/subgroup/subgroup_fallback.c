/* Sub-group functions in kernels that a compiler for CPUs cannot vectorize as it does others. */
#include "utests/lib/group_shape.h"

static const struct row {
    const char *name, *options;
    size_t group_size;
} obstacles[] = {
    {"unreached_endless_loop", "-DENDLESS_LOOP", 32},
    {"unoptimized", "-cl-opt-disable", 32},
    {"one_item", "", 1},
};

static void subgroup_fallback(void)
{
    const struct row *row = ocl_axis_row("obstacle");
    const size_t items = 2 * row->group_size;
    const cl_uint never = 0;
    const struct ocl_shape shape = {row->name, 1, {row->group_size, 1, 1}, .global = {items, 1, 1}};

    OCL_CREATE_KERNEL_WITH("subgroup_fallback", "%s %s", ocl_require_sub_groups(0), row->options);
    buf[0] = ocl_output_buffer(items * sizeof(struct ocl_place));
    buf[1] = ocl_output_buffer(items * sizeof(cl_uint));
    buf[2] = ocl_output_buffer(items * sizeof(cl_uint));
    OCL_ARGS(buf[0], buf[1], buf[2], never);
    ocl_launch_shape(&shape);

    size_t team_count;
    const struct ocl_place *places = ocl_read(buf[0]);
    const struct ocl_team *teams = ocl_find_teams(&shape, places, &team_count);
    const cl_uint *firsts = ocl_read(buf[1]), *earlier = ocl_read(buf[2]);
    OCL_CHECK("broadcast")
        for (const struct ocl_team *team = teams; team < teams + team_count; team++)
            OCL_ASSERT_EACH_EQUAL(lane, team->size, firsts[team->items[lane]], team->items[0]);
    OCL_CHECK("scan")
        OCL_ASSERT_EACH_EQUAL(i, items, earlier[i], places[i].lane);
}

OCL_CASE(subgroup_fallback, "A broadcast and a scan keep to the sub-groups in awkward kernels.")
{
    OCL_AXIS(obstacle, obstacles)
        OCL_UTEST("{obstacle}");
}

OCL_CLAUSE("OpenCL C, Sub-Group Functions")
OCL_COVERS("cl_khr_subgroups __opencl_c_subgroups")
