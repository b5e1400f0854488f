/* A sampler picks an array's layer as clamp(rint(w), 0, layers - 1), whatever its modes. */
#include "sampler.h"

struct layer_set {
    const char *name;
    size_t count;
    double layers[8];
    bool whole;
};

/* The arrays have 5 or 6 layers. */
static const struct layer_set sets[] = {
    {"fractions", 6, {0.25, 0.75, 1.4375, 1.5625, 3.75, 0.0625}, false},
    {"ties", 4, {0.5, 1.5, 2.5, 3.5}, false},
    {"outside", 6, {-1, -2, 6, 7, 1000, -1000}, true},
};

static const struct sampling samplings[] = {
    {CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, false},
    {CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, false},
    {CL_ADDRESS_CLAMP, CL_FILTER_LINEAR, false},
    {CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, true},
    {CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, true},
    {CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_LINEAR, true},
};

static void sample_layers(const struct tracked_image *image, struct sampling sampling,
                          bool integers)
{
    const struct layer_set *set = ocl_data();
    const int layer_axis = image->kind->type->dimensions;
    const double within_layer = sampling.normalized ? 0.40625 : 2;
    const struct points points = {set->count, ocl_alloc_zeroed(set->count * sizeof *points.list),
                                  integers};

    for (size_t i = 0; i < set->count; i++) {
        for (int axis = 0; axis < layer_axis; axis++)
            points.list[i].at[axis] = within_layer;
        points.list[i].at[layer_axis] = set->layers[i];
    }
    sample_and_assert(image, sampling, points);
}

static void check_layers(const struct tracked_image *image)
{
    const struct layer_set *set = ocl_data();

    for (size_t i = 0; i < OCL_COUNT(samplings); i++) {
        const bool nearest = samplings[i].filter == CL_FILTER_NEAREST;

        if (samplings[i].normalized != ocl_axis(1))
            continue;
        if (nearest || !is_integer_format(&image->format))
            sample_layers(image, samplings[i], false);
        if (nearest && set->whole && !samplings[i].normalized)
            sample_layers(image, samplings[i], true);
    }
}

static void image_layer(void)
{
    const struct format_filter rgba = {.order = CL_RGBA};

    require_formats(
        for_each_format(&image_kinds[ocl_axis(0)], CL_MEM_READ_ONLY, rgba, check_layers));
}

OCL_CASE(image_layer, "An array's layer is rounded to even and clamped, never scaled or blended.")
{
    for (int type = 0; type < IMAGE_TYPES; type++)
        for (size_t i = 0; image_types[type].layered && i < OCL_COUNT(sets); i++) {
            const char *name = ocl_format("%s_%s", image_types[type].name, sets[i].name);

            OCL_UTEST(name, .data = &sets[i], .axes = {type, false});
            OCL_UTEST(ocl_format("%s_normalized", name), .data = &sets[i], .axes = {type, true});
        }
}
