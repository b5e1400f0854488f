#include "pitched.h"

struct pitched pitched_memory(void *start, size_t row_pitch, size_t slice_pitch,
                              const size_t region[3])
{
    const size_t row = row_pitch ? row_pitch : region[0];

    return (struct pitched){start, row, slice_pitch ? slice_pitch : row * region[1]};
}

struct pitched pitched_from(struct pitched memory, const size_t origin[3])
{
    memory.start += origin[0] + origin[1] * memory.row_pitch + origin[2] * memory.slice_pitch;
    return memory;
}

void pitched_copy(struct pitched to, struct pitched from, const size_t region[3])
{
    for (size_t z = 0; z < region[2]; z++)
        for (size_t y = 0; y < region[1]; y++) {
            const size_t row[3] = {0, y, z};

            memcpy(pitched_from(to, row).start, pitched_from(from, row).start, region[0]);
        }
}

bool regions_overlap(const size_t first[3], const size_t second[3], const size_t region[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (first[axis] + region[axis] <= second[axis] ||
            second[axis] + region[axis] <= first[axis])
            return false;
    return true;
}
