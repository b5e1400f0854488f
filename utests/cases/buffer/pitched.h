/* Host memory seen as rows and slices: the model of every rectangular command. */
#ifndef CLAFOUTIS_CASES_PITCHED_H
#define CLAFOUTIS_CASES_PITCHED_H

#include "utests/utest_helper.h"

struct pitched {
    uint8_t *start;
    size_t row_pitch, slice_pitch;
};

/* A pitch of 0 stands for the tightest one that holds `region`: bytes, rows and slices. */
struct pitched pitched_memory(void *start, size_t row_pitch, size_t slice_pitch,
                              const size_t region[3]);
/* The same memory from `origin` on, which is in bytes, rows and slices too. */
struct pitched pitched_from(struct pitched memory, const size_t origin[3]);
void pitched_copy(struct pitched to, struct pitched from, const size_t region[3]);

bool regions_overlap(const size_t first[3], const size_t second[3], const size_t region[3]);

#endif
