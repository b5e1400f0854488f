/* read_imageh and write_imageh, by the "Conversion Rules" of OpenCL C. */
#include "utests/lib/allowed.h"
#include "utests/lib/color_range.h"
#include "utests/lib/image_probe.h"
#include "utests/lib/types.h"

#define READ_ULPS 1.5

static const struct ocl_type *const half = &ocl_types[OCL_HALF];

/* In the order of the kernel's `form`. */
static const char *const forms[] = {"no_sampler", "int_coordinates", "float_coordinates"};

/* The rules for half say nothing of sRGB, and depth images have no such functions. */
static bool has_rules(const struct ocl_pixel_format *format)
{
    return ocl_is_not_srgb(format) && format->order->id != CL_DEPTH;
}

static bool is_sampled(const struct ocl_image_type *type)
{
    return type - ocl_image_types < OCL_SAMPLED_TYPES;
}

static void build(const struct ocl_image_type *type, const char *option)
{
    static const char *const axes[] = {NULL, "x", "xy", "xyzw"};

    OCL_CREATE_KERNEL_WITH("builtin_half_image", "-DIMAGE=image%s_t -DAXES=%s %s", type->name,
                           axes[type->axes], option);
}

static bool is_valid_read(const struct ocl_pixel_format *format, double actual, double exact)
{
    if (actual == exact || (actual == 0 && fabs(exact) < half->smallest_normal))
        return true;
    if (!ocl_is_encoded(format, OCL_AS_NORMALIZED) || exact == 0 || fabs(exact) == 1)
        return false;
    /* No precision is given for 5- and 6-bit channels: the value need only tell which it is. */
    if (format->type->packed[OCL_RED] == 5)
        return fabs(actual - exact) < 0x1p-7;
    return fabs(actual - exact) <= READ_ULPS * ocl_ulp(half, exact);
}

struct component {
    const struct ocl_pixel_format *format;
    double exact;
};

static bool is_right(const void *context, uint64_t bits)
{
    const struct component *read = context;

    return is_valid_read(read->format, ocl_from_bits(&ocl_types[OCL_FLOAT], bits), read->exact);
}

static void give_evidence(const struct ocl_tally *tally, struct component read,
                          const cl_uint *actual)
{
    struct ocl_evidence evidence = {actual, sizeof *actual, .is_float = true};

    ocl_allow_around(&evidence, (struct ocl_value_rule){is_right, &read},
                     ocl_to_bits(&ocl_types[OCL_FLOAT], read.exact));
    ocl_give_evidence(tally, &evidence);
}

static void check_reads(const struct ocl_memory *image, int form)
{
    const struct ocl_pixel_format *format = image->format;
    const struct ocl_points points = ocl_every_pixel(image);
    struct ocl_tally tally = {0};

    OCL_ARG(OCL_PROBE_ARGUMENTS + 1, form);
    const cl_uint4 *colors = ocl_read_at(image, points);
    for (size_t i = 0; i < points.count; i++) {
        const struct ocl_color actual = ocl_unpack_color(format, colors[i]);
        const struct ocl_color exact =
            ocl_color_of(format, ocl_expected_pixel(image, points.list[i]));
        for (int k = 0; k < OCL_COMPONENTS; k++) {
            if (is_valid_read(format, actual.at[k], exact.at[k]))
                continue;
            if (!tally.wrong && ocl_dumped_check())
                give_evidence(&tally, (struct component){format, exact.at[k]}, &colors[i].s[k]);
            ocl_tally_wrong(&tally, "pixel %zu read as %s, not %s", i, ocl_color_text(actual),
                            ocl_color_text(exact));
        }
    }
    OCL_CHECK_TALLY(&tally, points.count * OCL_COMPONENTS, "%s", forms[form]);
}

/* What read_imageh gives for an image of floats is undefined. */
static void builtin_half_image(void)
{
    const struct ocl_image_type *type = ocl_axis_row("type");

    ocl_require_type(half);
    OCL_CHECK_EACH_IMAGE(image, .kind = type->plain, .encodings = OCL_AS_NORMALIZED | OCL_AS_HALF,
                         .accepts = has_rules) {
        cl_sampler sampler;

        build(type, is_sampled(type) ? "-DSAMPLED" : "");
        OCL_CALL2(clCreateSampler, sampler, ctx, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE,
                  CL_FILTER_NEAREST);
        OCL_ARG(OCL_PROBE_ARGUMENTS, sampler);
        for (int form = 0; form < (is_sampled(type) ? (int)OCL_COUNT(forms) : 1); form++)
            check_reads(image, form);
    }
}

/* Normal halves and zeros, most of them within a normalized channel's range. */
static cl_uint4 random_color(const struct ocl_pixel_format *format)
{
    static const double edges[] = {0, 1, 0.5, 1 - 0x1p-11, 1 + 0x1p-10, 2, 0x1p-14, 65504};
    struct ocl_color color;

    for (int k = 0; k < OCL_COMPONENTS; k++) {
        const double size = ocl_random_below(4) ? ldexp(ocl_random_below(1 << 14), -14)
                                                : edges[ocl_random_below(OCL_COUNT(edges))];
        color.at[k] = ocl_round_to(half, ocl_random_below(3) ? size : -size, OCL_RTE);
    }
    return ocl_pack_color(format, color);
}

static void writes(void)
{
    const struct ocl_image_type *type = ocl_axis_row("type");

    ocl_require_type(half);
    ocl_require_image_writes(type);
    OCL_CHECK_EACH_IMAGE(image, .kind = type->plain, .access = CL_MEM_WRITE_ONLY,
                         .encodings = OCL_AS_REAL, .accepts = has_rules) {
        const struct ocl_points points = ocl_every_pixel(image);
        cl_uint4 *colors = ocl_alloc(points.count * sizeof *colors);

        for (size_t i = 0; i < points.count; i++)
            colors[i] = random_color(image->format);
        build(type, "-DWRITES");
        ocl_launch_probe(image, points, colors);
        ocl_check_stored(image, colors, ocl_is_valid_write);
    }
}

OCL_CASE(builtin_half_image, "read_imageh and write_imageh, for each image type and format.")
{
    OCL_AXIS(type, ocl_image_types) {
        OCL_UTEST("read_{type}");
        OCL_UTEST("write_{type}", .run = writes);
    }
}

OCL_CLAUSE("OpenCL C, Conversion Rules")
OCL_COVERS("cl_khr_fp16 __opencl_c_images")
