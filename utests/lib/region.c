#include "utests/lib/region.h"

struct ocl_pitched ocl_pitched(void *start, size_t element, const size_t region[3],
                               size_t row_pitch, size_t slice_pitch)
{
    const size_t row = row_pitch ? row_pitch : region[0] * element;

    return (struct ocl_pitched){start, element, row, slice_pitch ? slice_pitch : row * region[1]};
}

size_t ocl_offset_of(struct ocl_pitched memory, const size_t origin[3])
{
    return origin[0] * memory.element + origin[1] * memory.row_pitch +
           origin[2] * memory.slice_pitch;
}

struct ocl_pitched ocl_pitched_at(struct ocl_pitched memory, const size_t origin[3])
{
    memory.start += ocl_offset_of(memory, origin);
    return memory;
}

uint8_t *ocl_row(struct ocl_pitched memory, const size_t region[3], size_t row)
{
    return ocl_pitched_at(memory, (size_t[3]){0, row % region[1], row / region[1]}).start;
}

void ocl_copy_region(struct ocl_pitched to, struct ocl_pitched from, const size_t region[3])
{
    for (size_t row = 0; row < region[1] * region[2]; row++)
        memcpy(ocl_row(to, region, row), ocl_row(from, region, row), region[0] * to.element);
}

bool ocl_regions_overlap(struct ocl_pitched a, struct ocl_pitched b, const size_t region[3])
{
    const size_t rows = region[1] * region[2], bytes = region[0] * a.element;

    for (size_t pair = 0; pair < rows * rows; pair++) {
        const uintptr_t first = (uintptr_t)ocl_row(a, region, pair / rows);
        const uintptr_t second = (uintptr_t)ocl_row(b, region, pair % rows);

        if (first < second + bytes && second < first + bytes)
            return true;
    }
    return false;
}
