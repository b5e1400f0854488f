/* How much memory each argument of a call points to. */
#ifndef CLAFOUTIS_RECORDER_EXTENTS_H
#define CLAFOUTIS_RECORDER_EXTENTS_H

#include "calls.h"

/* The data of a larger argument is not recorded. */
enum { MAX_ARGUMENT_BYTES = 256 << 20 };

/* Rows of bytes in host memory. The layers of a 1D array count as slices. */
struct layout {
    size_t row, rows, slices, row_pitch, slice_pitch;
};

/* From the first byte to the last; SIZE_MAX if that overflows. */
size_t layout_span(struct layout layout);

/* The bytes of a pixel; 0 for a format that is not known. */
size_t extents_format_size(cl_image_format format);
/* The same for an image that the call creates. */
size_t extents_pixel_size(const struct call *call);
cl_mem_object_type extents_image_type(const struct call *call);
/* `region` has three sizes, and a pitch of 0 means tightly packed. */
struct layout extents_region(cl_mem_object_type type, size_t pixel, struct bytes region,
                             size_t row_pitch, size_t slice_pitch);

/* What the extent of an argument depends on, beside the call. */
struct extent_context {
    cl_mem_object_type image_type;
    size_t pixel, mapped;
};

/* In bytes. The arguments before it must have their data. Not for EXTENT_PIECES. */
size_t extent_of_argument(const struct call *call, int index, struct extent_context context);
/* Whether this key of a list of properties is followed by devices, up to a 0. */
bool extents_lists_devices(uint64_t key);
/* The nearest cl_uint before the argument. */
size_t extents_count(const struct call *call, int index);

#endif
