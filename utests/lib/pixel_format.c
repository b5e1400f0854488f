#include "utests/lib/pixel_format.h"

enum { ANY = OCL_AS_REAL | OCL_AS_INTEGER };

const struct ocl_encoding ocl_encodings[] = {
    {"unorm", OCL_AS_UNORM}, {"snorm", OCL_AS_SNORM}, {"half", OCL_AS_HALF},
    {"float", OCL_AS_FLOAT}, {"int", OCL_AS_INT},     {"uint", OCL_AS_UINT},
};

const struct ocl_channel_order ocl_channel_orders[] = {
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
    {"intensity", "r", CL_INTENSITY, .copies_of_red = 3, .encodings = OCL_AS_REAL},
    {"luminance", "r", CL_LUMINANCE, .copies_of_red = 2, .encodings = OCL_AS_REAL},
    {"depth", "r", CL_DEPTH, .encodings = OCL_AS_UNORM | OCL_AS_FLOAT},
    {"srgb", "rgb", CL_sRGB, .srgb = true, .encodings = OCL_AS_UNORM},
    {"srgbx", "rgbx", CL_sRGBx, .srgb = true, .encodings = OCL_AS_UNORM},
    {"srgba", "rgba", CL_sRGBA, .srgb = true, .encodings = OCL_AS_UNORM},
    {"sbgra", "bgra", CL_sBGRA, .srgb = true, .encodings = OCL_AS_UNORM},
};

const struct ocl_channel_type ocl_channel_types[] = {
    {"unorm8", CL_UNORM_INT8, OCL_AS_UNORM, .bits = 8},
    {"unorm16", CL_UNORM_INT16, OCL_AS_UNORM, .bits = 16},
    {"unorm565", CL_UNORM_SHORT_565, OCL_AS_UNORM, .bits = 16, .packed = {5, 6, 5}},
    {"unorm555", CL_UNORM_SHORT_555, OCL_AS_UNORM, .bits = 16, .packed = {5, 5, 5}},
    {"unorm101010", CL_UNORM_INT_101010, OCL_AS_UNORM, .bits = 32, .packed = {10, 10, 10}},
    {"unorm1010102", CL_UNORM_INT_101010_2, OCL_AS_UNORM, .bits = 32, .packed = {10, 10, 10, 2}},
    {"snorm8", CL_SNORM_INT8, OCL_AS_SNORM, .bits = 8},
    {"snorm16", CL_SNORM_INT16, OCL_AS_SNORM, .bits = 16},
    {"half", CL_HALF_FLOAT, OCL_AS_HALF, .bits = 16},
    {"float", CL_FLOAT, OCL_AS_FLOAT, .bits = 32},
    {"int8", CL_SIGNED_INT8, OCL_AS_INT, .bits = 8},
    {"int16", CL_SIGNED_INT16, OCL_AS_INT, .bits = 16},
    {"int32", CL_SIGNED_INT32, OCL_AS_INT, .bits = 32},
    {"uint8", CL_UNSIGNED_INT8, OCL_AS_UINT, .bits = 8},
    {"uint16", CL_UNSIGNED_INT16, OCL_AS_UINT, .bits = 16},
    {"uint32", CL_UNSIGNED_INT32, OCL_AS_UINT, .bits = 32},
};

static void lay_out_packed(struct ocl_pixel_format *format)
{
    format->bytes = format->type->bits / CHAR_BIT;
    for (int component = OCL_ALPHA, first_bit = 0; component >= OCL_RED; component--) {
        const int bits = format->type->packed[component];

        if (bits)
            format->channels[format->channel_count++] =
                (struct ocl_channel){component, first_bit, bits};
        first_bit += bits;
    }
}

static void lay_out_channels(struct ocl_pixel_format *format)
{
    static const char letters[] = "rgba";
    const char *stored = format->order->stored;
    const int bits = format->type->bits;

    format->bytes = strlen(stored) * bits / CHAR_BIT;
    for (int i = 0; stored[i] && stored[i] != 'x'; i++)
        format->channels[format->channel_count++] =
            (struct ocl_channel){strchr(letters, stored[i]) - letters, i * bits, bits};
}

const struct ocl_pixel_format *ocl_pixel_format(cl_channel_order order, cl_channel_type type)
{
    struct ocl_pixel_format *format = ocl_alloc_zeroed(sizeof *format);

    for (size_t i = 0; i < OCL_COUNT(ocl_channel_orders); i++)
        if (ocl_channel_orders[i].id == order)
            format->order = &ocl_channel_orders[i];
    for (size_t i = 0; i < OCL_COUNT(ocl_channel_types); i++)
        if (ocl_channel_types[i].id == type)
            format->type = &ocl_channel_types[i];
    if (!format->order || !format->type)
        return NULL;

    format->id = (cl_image_format){order, type};
    format->name = ocl_format("%s_%s", format->order->name, format->type->name);
    if (format->type->packed[OCL_RED])
        lay_out_packed(format);
    else
        lay_out_channels(format);
    return format;
}
