#include "group_shape.h"

#include "query.h"

struct ocl_position ocl_position_of(const struct ocl_shape *shape, size_t item)
{
    struct ocl_position at = {0};
    size_t items_below = 1, groups_below = 1;

    for (int axis = 0; axis < 3; axis++) {
        const size_t global = shape->global[axis], local = shape->local[axis], id = item % global;
        item /= global;
        at.local_id[axis] = id % local;
        at.group_id[axis] = id / local;
        at.local_size[axis] = ocl_min(local, global - id / local * local);
        at.group_count[axis] = ocl_divide_up(global, local);
        at.in_group += at.local_id[axis] * items_below;
        at.group += at.group_id[axis] * groups_below;
        items_below *= at.local_size[axis];
        groups_below *= at.group_count[axis];
    }
    return at;
}

bool ocl_has_non_uniform_groups(void)
{
    if (ocl_has_version(3, 0))
        return ocl_device_number(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) != 0;
    return ocl_has_version(2, 0);
}

void ocl_require_groups_of(const struct ocl_shape *shape)
{
    ocl_require_group_shape(shape->local[0], shape->local[1], shape->local[2]);
    for (int axis = 0; axis < 3; axis++)
        if (shape->global[axis] % shape->local[axis] && !ocl_has_non_uniform_groups())
            ocl_skip("needs non-uniform work-groups");
}

void(ocl_launch_shape)(const struct ocl_shape *shape)
{
    ocl_require_groups_of(shape);
    memcpy(ocl_offsets, shape->offset, sizeof ocl_offsets);
    ocl_launch(kernel, shape->dimensions, shape->global, shape->local);
}

bool ocl_has_sub_groups(void)
{
    if (ocl_has_extension("cl_khr_subgroups") || ocl_has_extension("cl_intel_subgroups"))
        return true;
    if (ocl_has_version(3, 0) && !ocl_has_version(3, 1))
        return ocl_device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS) > 0;
    return ocl_has_version(2, 1);
}

static void require_sub_group_size(size_t size)
{
    ocl_require_extension("cl_intel_required_subgroup_size");
    size_t bytes;
    const size_t *sizes =
        ocl_answer(OCL_OF(DEVICE, device), CL_DEVICE_SUB_GROUP_SIZES_INTEL, &bytes);
    for (size_t i = 0; i < bytes / sizeof *sizes; i++)
        if (sizes[i] == size)
            return;
    /* A CPU's sizes may follow the width of its vectors. */
    (ocl_is_cpu() ? ocl_skip_for_machine : ocl_skip_for_card)("needs sub-groups of %zu", size);
}

const char *ocl_require_sub_groups(size_t size)
{
    if (!ocl_has_sub_groups())
        ocl_skip("needs sub-groups");
    /* Intel's extension brings sub-groups to OpenCL 1.2. */
    const char *language = ocl_has_version(2, 0) ? ocl_require_language_2() : "";
    if (!size)
        return ocl_format("%s -DSUB_GROUPS", language);
    require_sub_group_size(size);
    return ocl_format("%s -DSUB_GROUPS -DSUB_GROUP_SIZE=%zu", language, size);
}

cl_int ocl_query_sub_groups(cl_kernel_sub_group_info query, size_t input_size, const void *input,
                            size_t capacity, void *answer, size_t *size)
{
    if (ocl_has_version(2, 1))
        return clGetKernelSubGroupInfo(kernel, device, query, input_size, input, capacity, answer,
                                       size);
    __typeof__(&clGetKernelSubGroupInfo) ask = ocl_extension_function(
        ocl_has_extension("cl_khr_subgroups") ? "cl_khr_subgroups" : "cl_intel_subgroups",
        "clGetKernelSubGroupInfoKHR");
    return ask(kernel, device, query, input_size, input, capacity, answer, size);
}

size_t(ocl_sub_group_number)(cl_kernel_sub_group_info query, const struct ocl_shape *shape)
{
    return OCL_QUERY(ocl_query_sub_groups, query, shape ? shape->dimensions * sizeof(size_t) : 0,
                     shape ? shape->local : NULL);
}

struct member {
    size_t group, item;
    struct ocl_place place;
};

static int by_place(const void *left, const void *right)
{
    const struct member *a = left, *b = right;

    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    if (a->place.team != b->place.team)
        return a->place.team < b->place.team ? -1 : 1;
    return (a->place.lane > b->place.lane) - (a->place.lane < b->place.lane);
}

struct ocl_team *(ocl_find_teams)(const struct ocl_shape *shape, const struct ocl_place *places,
                                  size_t *count)
{
    const size_t total = ocl_volume(shape->global);
    struct member *members = ocl_alloc(total * sizeof *members);
    struct ocl_team *teams = ocl_alloc(total * sizeof *teams), *team = NULL;
    size_t *items = ocl_alloc(total * sizeof *items);

    for (size_t i = 0; i < total; i++)
        members[i] = (struct member){ocl_position_of(shape, i).group, i, places[i]};
    qsort(members, total, sizeof *members, by_place);
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        const struct member *member = &members[i];
        const struct ocl_place place = member->place;
        const bool in_same_group = team && team->group == member->group;
        if (!in_same_group || team->id != place.team) {
            const size_t id = in_same_group ? team->id + 1 : 0;
            team = &teams[(*count)++];
            *team = (struct ocl_team){member->group, id, 0, place.max_size, &items[i]};
        }
        if (place.team != team->id || place.lane != team->size)
            ocl_fail("work-item %zu says that it is lane %u of sub-group %u, where its work-group "
                     "lacks lane %zu of sub-group %zu",
                     member->item, place.lane, place.team, team->size, team->id);
        if (place.lane >= team->max_size)
            ocl_fail("work-item %zu says that it is lane %u, in a sub-group of at most %zu",
                     member->item, place.lane, team->max_size);
        team->items[team->size++] = member->item;
    }
    return teams;
}
