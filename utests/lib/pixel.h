/* Pixels and colours, by the "Conversion Rules" of OpenCL C. */
#ifndef CLAFOUTIS_LIB_PIXEL_H
#define CLAFOUTIS_LIB_PIXEL_H

#include "utests/lib/pixel_format.h"

/* A double holds a float, an int and a uint exactly. */
struct ocl_color {
    double at[OCL_COMPONENTS];
};

void ocl_set_channel(uint8_t *pixel, struct ocl_channel channel, uint32_t bits);
/* The number in a channel, before any normalization. */
double ocl_channel_number(const struct ocl_pixel_format *format, const uint8_t *pixel,
                          struct ocl_channel channel);
/* The number that stands for 1.0 in a normalized channel, or an integer channel's largest. */
double ocl_channel_maximum(const struct ocl_pixel_format *format, struct ocl_channel channel);

/* Pixels that survive any conversion: no NaN, denormal or second -1.0, and reals within [-1, 1].
 * Without a format they are plain bytes. */
uint8_t *ocl_random_pixels(const struct ocl_pixel_format *format, size_t count);
/* Zeroes the bits whose value is undefined. */
void ocl_clear_ignored_bits(const struct ocl_pixel_format *format, uint8_t *pixels, size_t count);

/* What a kernel reads from the pixel. */
struct ocl_color ocl_color_of(const struct ocl_pixel_format *format, const uint8_t *pixel);
/* A packed colour that is stored as this pixel whether the driver rounds or truncates. */
cl_uint4 ocl_color_for(const struct ocl_pixel_format *format, const uint8_t *pixel);
/* To and from the float4, int4 or uint4 that the format goes with. Packing makes intensity and
 * luminance colours grey, as they must be. */
cl_uint4 ocl_pack_color(const struct ocl_pixel_format *format, struct ocl_color color);
struct ocl_color ocl_unpack_color(const struct ocl_pixel_format *format, cl_uint4 packed);
const char *ocl_color_text(struct ocl_color color);

/* Whether a kernel may read `actual` where ocl_color_of gives `exact`, in the first `components`.
 */
bool ocl_is_valid_read(const struct ocl_pixel_format *format, struct ocl_color actual,
                       struct ocl_color exact, int components);
/* Whether a kernel's write, or clEnqueueFillImage, may turn `value` into that channel number. */
typedef bool ocl_store_rule(const struct ocl_pixel_format *format, struct ocl_channel channel,
                            double value, double stored);
ocl_store_rule ocl_is_valid_write, ocl_is_valid_fill;

#endif
