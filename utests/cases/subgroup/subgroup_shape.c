/* How groups are split into sub-groups. The split is the driver's choice, but the kernel's
 * functions, the host's queries and the work-items that are really there must agree on it. */
#include "utests/lib/group_shape.h"

static const struct ocl_shape shapes[] = {
    {"1", 1, {1, 1, 1}, .global = {3, 1, 1}},
    {"64", 1, {64, 1, 1}, {192, 1, 1}, .offset = {7}},
    {"67", 1, {67, 1, 1}, .global = {134, 1, 1}},
    {"32x3", 2, {32, 3, 1}, .global = {64, 6, 1}},
    {"1x9", 2, {1, 9, 1}, .global = {2, 18, 1}},
    {"5x3x2", 3, {5, 3, 2}, {10, 6, 4}, .offset = {1, 2, 3}},
    {"non_uniform_1d", 1, {64, 1, 1}, .global = {64 * 2 + 19, 1, 1}},
    {"non_uniform_2d", 2, {32, 3, 1}, .global = {64, 7, 1}},
    {"11_by_8", 1, {11, 1, 1}, {22, 1, 1}, .sub_group_size = 8},
    {"3_by_8", 1, {3, 1, 1}, {6, 1, 1}, .sub_group_size = 8},
    {"6x4_by_8", 2, {6, 4, 1}, {12, 8, 1}, .sub_group_size = 8},
    {"64_by_4", 1, {64, 1, 1}, {128, 1, 1}, .sub_group_size = 4},
    {"64_by_16", 1, {64, 1, 1}, {128, 1, 1}, .sub_group_size = 16},
    {"64_by_32", 1, {64, 1, 1}, {128, 1, 1}, .sub_group_size = 32},
    {"128_by_64", 1, {128, 1, 1}, {256, 1, 1}, .sub_group_size = 64},
};

struct sizes {
    cl_uint size, count, enqueued_count;
};

/* What the host has counted for a work-item. */
struct counted {
    size_t size, count;
    size_t first_size; /* of sub-group 0 in its group */
};

static struct counted *count_members(const struct ocl_shape *shape, const struct ocl_place *places)
{
    size_t team_count, count = 0;
    const struct ocl_team *teams = ocl_find_teams(shape, places, &team_count);
    struct counted *counted = ocl_alloc(ocl_volume(shape->global) * sizeof *counted);

    for (size_t i = team_count; i-- > 0;) {
        if (i + 1 == team_count || teams[i + 1].id == 0)
            count = teams[i].id + 1;
        for (size_t lane = 0; lane < teams[i].size; lane++)
            counted[teams[i].items[lane]] =
                (struct counted){teams[i].size, count, teams[i - teams[i].id].size};
    }
    return counted;
}

/* The work-item at the same place in the first group, unless its own group is a smaller one. */
static size_t counterpart(const struct ocl_shape *shape, size_t item)
{
    const struct ocl_position at = ocl_position_of(shape, item);

    if (ocl_volume(at.local_size) != ocl_volume(shape->local))
        return item;
    return (at.local_id[2] * shape->global[1] + at.local_id[1]) * shape->global[0] + at.local_id[0];
}

static void subgroup_shape(void)
{
    const struct ocl_shape *shape = ocl_axis_row("shape");
    const size_t items = ocl_volume(shape->global);

    OCL_CREATE_KERNEL_WITH("subgroup_shape", "%s", ocl_require_sub_groups(shape->sub_group_size));
    buf[0] = ocl_output_buffer(items * sizeof(struct ocl_place));
    buf[1] = ocl_output_buffer(items * sizeof(struct sizes));
    OCL_ARGS(buf[0], buf[1]);
    ocl_launch_shape(shape);
    const struct ocl_place *places = ocl_read(buf[0]);
    const struct sizes *said = ocl_read(buf[1]);
    const struct counted *real = count_members(shape, places);
    const size_t max_size = shape->sub_group_size ? shape->sub_group_size : places[0].max_size;

    OCL_CHECK("get_sub_group_size")
        OCL_ASSERT_EACH_EQUAL(i, items, said[i].size, real[i].size);
    OCL_CHECK("get_num_sub_groups")
        OCL_ASSERT_EACH_EQUAL(i, items, said[i].count, real[i].count);
    OCL_CHECK("get_enqueued_num_sub_groups")
        OCL_ASSERT_EACH_EQUAL(i, items, said[i].enqueued_count, real[0].count);
    OCL_CHECK("get_max_sub_group_size")
        OCL_ASSERT_EACH_EQUAL(i, items, places[i].max_size, max_size);
    OCL_CHECK("only_last_is_smaller")
        OCL_ASSERT_EACH_EQUAL(i, items, real[i].size,
                              places[i].team + 1 < real[i].count
                                  ? real[i].first_size
                                  : ocl_min(real[i].size, real[i].first_size));
    OCL_CHECK("same_in_each_group") {
        OCL_ASSERT_EACH_EQUAL(i, items, places[i].team, places[counterpart(shape, i)].team);
        OCL_ASSERT_EACH_EQUAL(i, items, places[i].lane, places[counterpart(shape, i)].lane);
    }
    OCL_CHECK("queried_size") {
        const size_t queried =
            ocl_sub_group_number(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, shape);
        /* For a group that fills no sub-group, the specification can be read either way. */
        const size_t right = queried == real[0].first_size ? queried : places[0].max_size;
        if (queried != right)
            ocl_give_answer(NULL, queried, right, right);
        OCL_ASSERT_EQUAL(queried, right);
    }
    OCL_CHECK("queried_count")
        OCL_ASSERT_EQUAL(ocl_sub_group_number(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, shape),
                         real[0].count);
}

OCL_CASE(subgroup_shape, "Sub-group ids and sizes in groups of each shape, against the queries.")
{
    OCL_AXIS(shape, shapes)
        OCL_UTEST("{shape}",
                  .covers = shape->sub_group_size ? "cl_intel_required_subgroup_size" : NULL);
}

OCL_CLAUSE("OpenCL C, Work-Item Functions; Mapping Work-items Onto an ND-range; Kernel Object "
           "Queries")
OCL_COVERS("cl_khr_subgroups __opencl_c_subgroups OpenCL_2.1")
