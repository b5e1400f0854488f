#include "utests/lib/rectangles.h"

enum { RANDOM_BOXES = 20 };

struct side {
    size_t origin[3], row_pitch, slice_pitch;
};

static const struct rectangle {
    size_t region[3];
    struct side from, to;
} small[] = {
    {{5, 3, 2}, {{3, 2, 1}, 11, 66}, {{1, 4, 2}, 7, 56}},
    {{1, 1, 1}, {{0, 0, 0}, 0, 0}, {{0, 0, 0}, 0, 0}},
    {{1, 9, 1}, {{6, 0, 0}, 7, 0}, {{0, 0, 0}, 0, 0}},
    {{1, 1, 9}, {{0, 0, 0}, 0, 0}, {{2, 1, 0}, 3, 6}},
    {{9, 4, 1}, {{1, 1, 0}, 12, 0}, {{2, 0, 0}, 20, 0}},
    {{9, 4, 1}, {{2, 0, 0}, 20, 0}, {{1, 1, 0}, 12, 0}},
};

/* Packed rows or slices, which drivers merge, with origins that must still count. */
static const struct rectangle packed[] = {
    {{16, 4, 3}, {{0, 0, 1}, 0, 0}, {{0, 0, 2}, 16, 64}},
    {{16, 4, 3}, {{0, 1, 0}, 16, 96}, {{0, 2, 1}, 0, 112}},
    {{16, 4, 3}, {{0, 0, 0}, 32, 0}, {{0, 0, 0}, 0, 0}},
    {{13, 5, 1}, {{2, 1, 3}, 16, 96}, {{2, 1, 3}, 16, 96}},
    {{64, 8, 2}, {{64, 1, 1}, 256, 4096}, {{128, 2, 0}, 192, 1920}},
};

/* Past 16 bits in each count, and several MB in all. */
static const struct rectangle large[] = {
    {{65539, 2, 1}, {{1, 1, 0}, 65543, 0}, {{0, 0, 0}, 0, 0}},
    {{1, 65539, 1}, {{0, 0, 0}, 0, 0}, {{1, 0, 0}, 2, 0}},
    {{1021, 67, 31}, {{3, 1, 1}, 1024, 1024 * 68}, {{5, 2, 0}, 1031, 1031 * 70}},
};

static struct side random_side(const size_t region[3])
{
    struct side side;

    for (int axis = 0; axis < 3; axis++)
        side.origin[axis] = ocl_random_below(4);
    side.row_pitch = side.origin[0] + region[0] + ocl_random_below(3);
    side.slice_pitch = side.row_pitch * (side.origin[1] + region[1] + ocl_random_below(3));
    return side;
}

static struct ocl_place new_place(const struct ocl_memory_kind *kind, struct side side,
                                  const size_t region[3], bool tight)
{
    const struct ocl_pitched layout =
        ocl_pitched(NULL, 1, region, side.row_pitch, side.slice_pitch);
    const size_t last_byte[3] = {region[0] - 1, region[1] - 1, region[2] - 1};
    const size_t size =
        tight ? ocl_offset_of(layout, last_byte) + 1 : region[2] * layout.slice_pitch;

    return (struct ocl_place){ocl_track_buffer(kind, ocl_offset_of(layout, side.origin) + size),
                              OCL_XYZ(side.origin), side.row_pitch, side.slice_pitch};
}

void ocl_check_rectangles(cl_command_type type, const struct ocl_memory_kind *from,
                          const struct ocl_memory_kind *to, bool tight)
{
    struct rectangle random[RANDOM_BOXES];
    const struct {
        const char *name;
        const struct rectangle *boxes;
        size_t count;
    } sets[] = {{"small", small, OCL_COUNT(small)},
                {"packed", packed, OCL_COUNT(packed)},
                {"large", large, OCL_COUNT(large)},
                {"random", random, RANDOM_BOXES}};

    ocl_require_route(from);
    for (struct rectangle *box = random; box < random + RANDOM_BOXES; box++) {
        for (int axis = 0; axis < 3; axis++)
            box->region[axis] = 1 + ocl_random_below(axis ? 6 : 70);
        box->from = random_side(box->region);
        box->to = random_side(box->region);
    }
    for (size_t set = 0; set < OCL_COUNT(sets); set++)
        OCL_CHECK("%s", sets[set].name)
            for (size_t i = 0; i < sets[set].count; i++) {
                const struct rectangle *box = &sets[set].boxes[i];
                const struct ocl_place source = new_place(from, box->from, box->region, tight);

                OCL_SEND_TRACKED(ocl_way(set + i), type, .from = source,
                                 .to = new_place(to, box->to, box->region, tight),
                                 .region = OCL_XYZ(box->region));
            }
}
