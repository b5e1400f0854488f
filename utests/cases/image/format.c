#include "format.h"

enum { ANY = REAL_ENCODINGS | INTEGER_ENCODINGS, MAX_REPORTED = 1024 };

const struct channel_order channel_orders[CHANNEL_ORDERS] = {
    {"r", "r", CL_R, .encodings = ANY},
    {"a", "a", CL_A, .encodings = ANY},
    {"rg", "rg", CL_RG, .encodings = ANY},
    {"ra", "ra", CL_RA, .encodings = ANY},
    {"rgb", "rgb", CL_RGB, .encodings = ANY},
    {"rgba", "rgba", CL_RGBA, .encodings = ANY},
    {"bgra", "bgra", CL_BGRA, .encodings = ANY},
    {"argb", "argb", CL_ARGB, .encodings = ANY},
    {"abgr", "abgr", CL_ABGR, .encodings = ANY},
    {"rx", "rx", CL_Rx, .encodings = ANY},
    {"rgx", "rgx", CL_RGx, .encodings = ANY},
    {"rgbx", "rgbx", CL_RGBx, .encodings = ANY},
    {"intensity", "r", CL_INTENSITY, .copies_of_red = 3, .encodings = REAL_ENCODINGS},
    {"luminance", "r", CL_LUMINANCE, .copies_of_red = 2, .encodings = REAL_ENCODINGS},
    {"depth", "r", CL_DEPTH, .encodings = 1 << UNORM | 1 << FLOAT},
    {"srgb", "rgb", CL_sRGB, .srgb = true, .encodings = 1 << UNORM},
    {"srgbx", "rgbx", CL_sRGBx, .srgb = true, .encodings = 1 << UNORM},
    {"srgba", "rgba", CL_sRGBA, .srgb = true, .encodings = 1 << UNORM},
    {"sbgra", "bgra", CL_sBGRA, .srgb = true, .encodings = 1 << UNORM},
};

const struct channel_type channel_types[CHANNEL_TYPES] = {
    {"unorm8", CL_UNORM_INT8, UNORM, .bits = 8},
    {"unorm16", CL_UNORM_INT16, UNORM, .bits = 16},
    {"unorm565", CL_UNORM_SHORT_565, UNORM, .bits = 16, .packed = {5, 6, 5}},
    {"unorm555", CL_UNORM_SHORT_555, UNORM, .bits = 16, .packed = {5, 5, 5}},
    {"unorm101010", CL_UNORM_INT_101010, UNORM, .bits = 32, .packed = {10, 10, 10}},
    {"unorm1010102", CL_UNORM_INT_101010_2, UNORM, .bits = 32, .packed = {10, 10, 10, 2}},
    {"snorm8", CL_SNORM_INT8, SNORM, .bits = 8},
    {"snorm16", CL_SNORM_INT16, SNORM, .bits = 16},
    {"half", CL_HALF_FLOAT, HALF, .bits = 16},
    {"float", CL_FLOAT, FLOAT, .bits = 32},
    {"int8", CL_SIGNED_INT8, INT, .bits = 8},
    {"int16", CL_SIGNED_INT16, INT, .bits = 16},
    {"int32", CL_SIGNED_INT32, INT, .bits = 32},
    {"uint8", CL_UNSIGNED_INT8, UINT, .bits = 8},
    {"uint16", CL_UNSIGNED_INT16, UINT, .bits = 16},
    {"uint32", CL_UNSIGNED_INT32, UINT, .bits = 32},
};

static void lay_out_packed(struct format *format)
{
    int first_bit = 0;

    format->bytes = format->type->bits / CHAR_BIT;
    for (int component = ALPHA; component >= RED; component--) {
        const int bits = format->type->packed[component];

        if (bits)
            format->channels[format->channel_count++] =
                (struct channel){component, first_bit, bits};
        first_bit += bits;
    }
}

static void lay_out_channels(struct format *format)
{
    static const char letters[] = "rgba";
    const char *stored = format->order->stored;
    const int bits = format->type->bits;

    format->bytes = strlen(stored) * bits / CHAR_BIT;
    for (int i = 0; stored[i] && stored[i] != 'x'; i++)
        format->channels[format->channel_count++] =
            (struct channel){strchr(letters, stored[i]) - letters, i * bits, bits};
}

/* False for a format outside the tables, such as a vendor's own. */
static bool look_up(cl_image_format id, struct format *format)
{
    *format = (struct format){.id = id};
    for (int i = 0; i < CHANNEL_ORDERS; i++)
        if (channel_orders[i].id == id.image_channel_order)
            format->order = &channel_orders[i];
    for (int i = 0; i < CHANNEL_TYPES; i++)
        if (channel_types[i].id == id.image_channel_data_type)
            format->type = &channel_types[i];
    if (!format->order || !format->type)
        return false;

    if (format->type->packed[RED])
        lay_out_packed(format);
    else
        lay_out_channels(format);
    return true;
}

struct format describe_format(cl_channel_order order, cl_channel_type type)
{
    struct format format;

    OCL_ASSERT(look_up((cl_image_format){order, type}, &format));
    return format;
}

bool is_integer_format(const struct format *format)
{
    return format->type->encoding == INT || format->type->encoding == UINT;
}

static bool passes(const struct format *format, struct format_filter filter)
{
    return (!filter.order || filter.order == format->order->id) &&
           (!filter.type || filter.type == format->type->id) &&
           (!filter.encodings || filter.encodings & 1U << format->type->encoding);
}

struct format_list reported_formats(cl_mem_flags access, cl_mem_object_type image_type,
                                    struct format_filter filter)
{
    cl_image_format ids[MAX_REPORTED];
    cl_uint count = 0;

    ocl_require_images();
    OCL_CALL(clGetSupportedImageFormats, ctx, access, image_type, MAX_REPORTED, ids, &count);
    OCL_ASSERT(count <= MAX_REPORTED);

    struct format_list list = {0, ocl_alloc((count + 1) * sizeof *list.at)};
    for (size_t i = 0; i < count; i++)
        if (look_up(ids[i], &list.at[list.count]) && passes(&list.at[list.count], filter))
            list.count++;
    return list;
}

void declare_format_groups(void)
{
    static const char *const names[ENCODINGS] = {"unorm", "snorm", "half", "float", "int", "uint"};

    for (int order = 0; order < CHANNEL_ORDERS; order++)
        for (int encoding = 0; encoding < ENCODINGS; encoding++)
            if (channel_orders[order].encodings & 1U << encoding)
                OCL_UTEST(ocl_format("%s_%s", channel_orders[order].name, names[encoding]),
                          .axes = {order, encoding});
}

struct format_filter format_group(void)
{
    return (struct format_filter){channel_orders[ocl_axis(0)].id, .encodings = 1U << ocl_axis(1)};
}
