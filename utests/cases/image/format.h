/* The specification's image formats, and how each lays out a pixel. */
#ifndef CLAFOUTIS_CASES_FORMAT_H
#define CLAFOUTIS_CASES_FORMAT_H

#include "utests/utest_helper.h"

enum encoding { UNORM, SNORM, HALF, FLOAT, INT, UINT, ENCODINGS };
enum {
    REAL_ENCODINGS = 1 << UNORM | 1 << SNORM | 1 << HALF | 1 << FLOAT,
    INTEGER_ENCODINGS = 1 << INT | 1 << UINT
};
enum { RED, GREEN, BLUE, ALPHA, COMPONENTS };
enum { CHANNEL_ORDERS = 19, CHANNEL_TYPES = 16, MAX_PIXEL_BYTES = 16 };

extern const struct channel_order {
    const char *name;
    const char *stored; /* the channels in memory order: r, g, b, a, or x for an ignored one */
    cl_channel_order id;
    unsigned encodings; /* a bit for each that it may have */
    int copies_of_red;  /* how many further components repeat it */
    bool srgb;
} channel_orders[CHANNEL_ORDERS];

extern const struct channel_type {
    const char *name;
    cl_channel_type id;
    enum encoding encoding;
    int bits;               /* of a channel, or of a whole packed pixel */
    int packed[COMPONENTS]; /* the widths of red, green, blue and alpha, from the top down */
} channel_types[CHANNEL_TYPES];

struct channel {
    int component, first_bit, bits;
};

struct format {
    cl_image_format id;
    const struct channel_order *order;
    const struct channel_type *type;
    size_t bytes;
    int channel_count;
    struct channel channels[COMPONENTS];
};

/* A zero stands for any. */
struct format_filter {
    cl_channel_order order;
    cl_channel_type type;
    unsigned encodings;
};

struct format_list {
    size_t count;
    struct format *at;
};

struct format describe_format(cl_channel_order order, cl_channel_type type);
bool is_integer_format(const struct format *format);

/* Those of the specification's formats that the device reports and the filter lets through. */
struct format_list reported_formats(cl_mem_flags access, cl_mem_object_type image_type,
                                    struct format_filter filter);

/* Declares a variant for each channel order and encoding. */
void declare_format_groups(void);
/* The filter for the running one of those. */
struct format_filter format_group(void);

#endif
