/* Host memory seen as elements, rows and slices: the model of spans, rectangles and images alike.
 * Origins and regions count elements, rows and slices; pitches count bytes. */
#ifndef CLAFOUTIS_LIB_REGION_H
#define CLAFOUTIS_LIB_REGION_H

#include "utests/utest_helper.h"

struct ocl_pitched {
    uint8_t *start;
    size_t element, row_pitch, slice_pitch;
};

static inline size_t ocl_volume(const size_t region[3])
{
    return region[0] * region[1] * region[2];
}

/* A pitch of 0 stands for the tightest one that holds `region`. */
struct ocl_pitched ocl_pitched(void *start, size_t element, const size_t region[3],
                               size_t row_pitch, size_t slice_pitch);
size_t ocl_offset_of(struct ocl_pitched memory, const size_t origin[3]);
/* The same memory from `origin` on. */
struct ocl_pitched ocl_pitched_at(struct ocl_pitched memory, const size_t origin[3]);
/* The rows of a region are numbered through its slices. */
uint8_t *ocl_row(struct ocl_pitched memory, const size_t region[3], size_t row);

void ocl_copy_region(struct ocl_pitched to, struct ocl_pitched from, const size_t region[3]);
bool ocl_regions_overlap(struct ocl_pitched a, struct ocl_pitched b, const size_t region[3]);

#endif
