/* The specification's image formats, and how each lays out a pixel. */
#ifndef CLAFOUTIS_LIB_PIXEL_FORMAT_H
#define CLAFOUTIS_LIB_PIXEL_FORMAT_H

#include "utests/utest_helper.h"

/* How a channel stores its value. Each is a bit, so that they form sets. */
enum {
    OCL_AS_UNORM = 1,
    OCL_AS_SNORM = 2,
    OCL_AS_HALF = 4,
    OCL_AS_FLOAT = 8,
    OCL_AS_INT = 16,
    OCL_AS_UINT = 32,
    OCL_AS_NORMALIZED = OCL_AS_UNORM | OCL_AS_SNORM,
    OCL_AS_REAL = OCL_AS_NORMALIZED | OCL_AS_HALF | OCL_AS_FLOAT,
    OCL_AS_INTEGER = OCL_AS_INT | OCL_AS_UINT
};
enum { OCL_RED, OCL_GREEN, OCL_BLUE, OCL_ALPHA, OCL_COMPONENTS };

extern const struct ocl_encoding {
    const char *name;
    unsigned bit;
} ocl_encodings[6];

extern const struct ocl_channel_order {
    const char *name;
    const char *stored; /* the channels in memory order: r, g, b, a, or x for an ignored one */
    cl_channel_order id;
    unsigned encodings; /* those that it may have */
    int copies_of_red;  /* how many further components repeat it */
    bool srgb;
} ocl_channel_orders[19];

extern const struct ocl_channel_type {
    const char *name;
    cl_channel_type id;
    unsigned encoding;
    int bits;                   /* of a channel, or of a whole packed pixel */
    int packed[OCL_COMPONENTS]; /* the widths of red, green, blue and alpha, from the top down */
} ocl_channel_types[16];

struct ocl_channel {
    int component, first_bit, bits;
};

struct ocl_pixel_format {
    const char *name; /* such as "rgba_unorm8" */
    cl_image_format id;
    const struct ocl_channel_order *order;
    const struct ocl_channel_type *type;
    size_t bytes;
    int channel_count;
    struct ocl_channel channels[OCL_COMPONENTS];
};

/* NULL for a format outside the tables, such as a vendor's own. */
const struct ocl_pixel_format *ocl_pixel_format(cl_channel_order order, cl_channel_type type);

static inline bool ocl_is_encoded(const struct ocl_pixel_format *format, unsigned encodings)
{
    return format->type->encoding & encodings;
}

static inline bool ocl_is_not_srgb(const struct ocl_pixel_format *format)
{
    return !format->order->srgb;
}

#endif
