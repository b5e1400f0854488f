/* Pixels and colours, by the "Conversion Rules" of OpenCL C. */
#ifndef CLAFOUTIS_CASES_PIXEL_H
#define CLAFOUTIS_CASES_PIXEL_H

#include "format.h"

/* A double holds a float, an int and a uint exactly. */
struct color {
    double at[COMPONENTS];
};

uint32_t channel_bits(const uint8_t *pixel, struct channel channel);
void set_channel_bits(uint8_t *pixel, struct channel channel, uint32_t bits);
/* The integer that stands for 1.0 in a normalized channel, or an integer channel's largest. */
double channel_maximum(const struct format *format, struct channel channel);

/* Pixels that survive any conversion: no NaN, denormal or second -1.0, and reals within [-1, 1]. */
uint8_t *random_pixels(const struct format *format, size_t count);
/* Zeroes the bits whose value is undefined. */
void clear_ignored_bits(const struct format *format, uint8_t *pixels, size_t count);

/* What a kernel reads from the pixel. */
struct color color_of(const struct format *format, const uint8_t *pixel);
/* A colour that is stored as this pixel whether the driver rounds or truncates. */
struct color color_for(const struct format *format, const uint8_t *pixel);
/* Makes intensity and luminance colours grey, as they must be. */
struct color fit_to_order(const struct format *format, struct color color);

/* To and from the float4, int4 or uint4 that the format goes with. */
cl_uint4 pack_color(const struct format *format, struct color color);
struct color unpack_color(const struct format *format, cl_uint4 packed);

/* Whether reading may give `actual` where color_of gives `exact`. */
bool is_valid_read(const struct format *format, struct color actual, struct color exact);
/* Whether writing `color` may leave `pixel`. */
bool is_valid_write(const struct format *format, struct color color, const uint8_t *pixel);

const char *color_text(struct color color);
const char *pixel_text(const struct format *format, const uint8_t *pixel);

#endif
