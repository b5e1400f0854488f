/* Images of every kind, each with a host model of its pixels. */
#ifndef CLAFOUTIS_CASES_TRACKED_IMAGE_H
#define CLAFOUTIS_CASES_TRACKED_IMAGE_H

#include "../buffer/pitched.h"
#include "../buffer/tracked_buffer.h"
#include "pixel.h"

/* The first kinds are the plain ones of each type; all but the last of those can be sampled. The
 * next ones repeat the types with CL_MEM_USE_HOST_PTR. */
enum { IMAGE_1D, IMAGE_1D_ARRAY, IMAGE_2D, IMAGE_2D_ARRAY, IMAGE_3D, IMAGE_1D_BUFFER, IMAGE_TYPES };
enum { SAMPLED_TYPES = IMAGE_1D_BUFFER, IMAGE_KINDS = 15 };

extern const struct image_type {
    const char *name;
    cl_mem_object_type id;
    int dimensions; /* not counting an array's layers, which come next in every coordinate */
    bool layered;
} image_types[IMAGE_TYPES];

enum padding { PACKED, PADDED_ROWS, PADDED_SLICES };

extern const struct image_kind {
    const char *name;
    const struct image_type *type;
    cl_mem_flags flags;      /* how it gets its first pixels, if it has memory of its own */
    enum padding padding;    /* of that host memory */
    bool over_buffer;        /* else it is a view of a buffer... */
    enum buffer_kind buffer; /* ...of this kind */
} image_kinds[IMAGE_KINDS];

struct tracked_image {
    cl_mem object;
    const struct image_kind *kind;
    struct format format;
    size_t size[3];               /* as a region: 1 where the dimension is missing */
    struct pitched expected;      /* what it should hold */
    struct pitched host;          /* its CL_MEM_USE_HOST_PTR memory; NULL at `start` if none */
    struct tracked_buffer buffer; /* if the kind is over a buffer */
};

/* Declares a variant for each of the first `count` kinds, which ocl_data() gives back. */
void declare_image_kinds(int count);

/* The number of coordinates, the layer included. */
int image_axes(const struct image_type *type);
size_t pixel_count(const size_t size[3]);

/* Sizes in dimensions that the type lacks are ignored. With `pixels` NULL they are random. */
struct tracked_image track_image(const struct image_kind *kind, cl_mem_flags access,
                                 const struct format *format, const size_t size[3],
                                 uint8_t *pixels);
/* The model from that pixel on. */
struct pitched expected_at(const struct tracked_image *image, const size_t position[3]);
/* Compares every pixel, or the whole allocation of the buffer below. */
void assert_image(const struct tracked_image *image);
const char *image_text(const struct tracked_image *image);

/* Runs `check` on an image in each reported format that passes the filter; returns how many. */
typedef void image_check(const struct tracked_image *image);
size_t for_each_format(const struct image_kind *kind, cl_mem_flags access,
                       struct format_filter filter, image_check *check);
/* Skips the case if that count is 0. */
void require_formats(size_t count);

#endif
