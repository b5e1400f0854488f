/* The colours with which conversion to pixels is tried. */
#ifndef CLAFOUTIS_LIB_COLOR_RANGE_H
#define CLAFOUTIS_LIB_COLOR_RANGE_H

#include "utests/lib/memory_checks.h"

/* Values that a channel can hold, those beyond it, and NaN. A name is a variant's suffix. */
extern const struct ocl_color_range {
    const char *name;
    double (*value)(const struct ocl_pixel_format *, size_t n);
} ocl_color_ranges[3];
bool ocl_type_has_range(const struct ocl_channel_type *type, const struct ocl_color_range *range);

/* A packed colour for each pixel of an image of one row, whose width is a power of two. Ranges of
 * edge values have zeros among them, which must come through unharmed. */
const cl_uint4 *ocl_colors_in(const struct ocl_color_range *range, const struct ocl_memory *image);
/* Reads an image, and records as the check "channels" whether each pixel follows from its colour.
 */
void ocl_check_stored(const struct ocl_memory *image, const cl_uint4 *colors, ocl_store_rule *rule);
#define ocl_check_stored(...) OCL_AT(ocl_check_stored(__VA_ARGS__))

#endif
