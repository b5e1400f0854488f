#include "utests/lib/overlap.h"

#define CLAUSE "Reading, Writing and Copying %s Objects"

const char *const ocl_overlaps[] = {"apart", "refused"};
const char *const ocl_relations[] = {"buffer", "sub_buffer", "siblings"};

static void try_copy(const struct ocl_tracked_command *copy, bool refused)
{
    const struct ocl_pitched from = ocl_model_at(copy, copy->from),
                             to = ocl_model_at(copy, copy->to);

    if (ocl_regions_overlap(from, to, copy->region) != refused)
        return;

    struct ocl_command command = ocl_command_for(ocl_way(0), copy);
    ocl_assert_error("the copy", ocl_routed(ocl_way(0))->enqueue(&command, queue, 0, NULL, NULL),
                     refused ? CL_MEM_COPY_OVERLAP : CL_SUCCESS,
                     ocl_format(CLAUSE, copy->to.memory->format ? "Image" : "Buffer"));
    if (!refused)
        ocl_copy_region(to, from, copy->region);
    ocl_assert_memory(copy->to.memory);
}

/* Every place whose last axis of difference from the target's own is `moved`. */
static void try_moves(struct ocl_tracked_command copy, const size_t room[3], int moved,
                      bool refused)
{
    const size_t unmoved = copy.to.origin[moved];
    size_t places[3] = {1, 1, 1};

    for (int axis = 0; axis <= moved; axis++)
        places[axis] = room[axis] - copy.region[axis] + 1;
    for (size_t place = 0; place < ocl_volume(places); place++) {
        for (size_t axis = 0, rest = place; (int)axis <= moved; rest /= places[axis++])
            copy.to.origin[axis] = rest % places[axis];
        if (copy.to.origin[moved] != unmoved)
            try_copy(&copy, refused);
    }
}

void ocl_check_overlaps(bool refused, struct ocl_tracked_command copy, const size_t room[3])
{
    ocl_require_route(copy.from.memory->kind);
    if (refused)
        OCL_CHECK("same_place")
            try_copy(&copy, true);
    for (int axis = 0; axis < 3 && room[axis] > 1; axis++)
        OCL_CHECK("moved_in_%c", "xyz"[axis])
            try_moves(copy, room, axis, refused);
}

void ocl_check_buffer_overlaps(int relation, bool refused, struct ocl_tracked_command copy,
                               const size_t room[3])
{
    const size_t size = ocl_volume(room), step = ocl_round_up(size, ocl_sub_buffer_step());
    const int kind = relation == OCL_IN_SUB_BUFFER ? OCL_SUB_BUFFER : OCL_PLAIN_BUFFER;
    const struct ocl_memory *buffer =
        ocl_track_buffer(&ocl_buffer_kinds[kind], relation == OCL_IN_SIBLINGS ? 3 * step : size);

    copy.from.memory = buffer;
    copy.to = copy.from;
    if (relation == OCL_IN_SIBLINGS) {
        /* The specification can be read to refuse any copy between sub-buffers that overlap, so
         * those for the valid copies do not. */
        const size_t shift = refused ? step : 0;

        copy.from.memory = ocl_track_view(buffer, step, shift + size);
        copy.from.origin[0] += shift;
        copy.to.memory = ocl_track_view(buffer, 2 * step, size);
    }
    ocl_check_overlaps(refused, copy, room);
}
