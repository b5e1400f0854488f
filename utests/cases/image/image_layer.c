/* A sampler picks an array's layer as clamp(rint(w), 0, layers - 1), whatever its modes. */
#include "utests/lib/sampler.h"

/* The arrays have 5 or 6 layers. */
static const struct layer_set {
    const char *name;
    size_t count;
    double layers[6];
    bool whole;
} sets[] = {
    {"fractions", 6, {0.25, 0.75, 1.4375, 1.5625, 3.75, 0.0625}, false},
    {"ties", 4, {0.5, 1.5, 2.5, 3.5}, false},
    {"outside", 6, {-1, -2, 6, 7, 1000, -1000}, true},
};

static const struct read {
    const char *name;
    struct ocl_sampling sampling;
    bool integers;
} reads[] = {
    {"edge", {CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, false}, false},
    {"edge_integers", {CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, false}, true},
    {"clamp", {CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, false}, false},
    {"clamp_integers", {CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, false}, true},
    {"clamp_linear", {CL_ADDRESS_CLAMP, CL_FILTER_LINEAR, false}, false},
    {"edge", {CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, true}, false},
    {"repeat", {CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, true}, false},
    {"mirror_linear", {CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_LINEAR, true}, false},
};

static void image_layer(void)
{
    const struct ocl_image_type *type = ocl_axis_row("type");
    const struct layer_set *set = ocl_axis_row("set");
    const bool normalized = ocl_axis_value("normalized");
    struct ocl_point *list = ocl_alloc_zeroed(set->count * sizeof *list);

    for (size_t i = 0; i < set->count; i++) {
        list[i].at[0] = list[i].at[1] = normalized ? 0.40625 : 2;
        list[i].at[type->dimensions] = set->layers[i];
    }
    OCL_CHECK_EACH_IMAGE(image, .kind = type->plain, .order = CL_RGBA)
        for (const struct read *read = reads; read < reads + OCL_COUNT(reads); read++)
            if (read->sampling.normalized == normalized && (set->whole || !read->integers) &&
                (read->sampling.filter == CL_FILTER_NEAREST || ocl_can_filter(image->format)))
                ocl_check_samples(read->name, image, read->sampling,
                                  (struct ocl_points){set->count, list, read->integers});
}

OCL_CASE(image_layer, "An array's layer is rounded to even and clamped, never scaled or blended.")
{
    OCL_AXIS(type, ocl_image_types)
        OCL_AXIS(set, sets)
            OCL_AXIS_NUMBERS(normalized, 0, 1)
                if (type->axes > type->dimensions)
                    OCL_UTEST(normalized ? "{type}_{set}_normalized" : "{type}_{set}");
}

OCL_CLAUSE("OpenCL C, Selecting an Image From an Image Array")
OCL_COVERS("OpenCL_1.2 __opencl_c_images")
