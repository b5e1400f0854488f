/* A reference is a baseline that stays the same from commit to commit. A result's ratio to it does
 * not move with the machine's speed, so a series follows that ratio where it has one. */
#ifndef CLAFOUTIS_TRACK_REFERENCE_H
#define CLAFOUTIS_TRACK_REFERENCE_H

#include "series.h"

#define RATIO_UNIT "x reference"

/* Sets `reference` and `foreign_reference` in each run. */
void references_find(struct setup *setup);

/* The point's time over the reference's. NaN if it was not compared with one. */
double point_ratio(const struct series *series, const struct point *point);
/* Whether one of the last few commits that have figures has a ratio. */
bool series_has_recent_ratio(const struct series *series);

#endif
