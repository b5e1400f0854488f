#include "boxes.h"

/* Inner boxes come first: a fault there could hide behind the pixels that a whole one left. */
enum shape { INNER, LAST_PIXEL, WHOLE_ROWS, WHOLE_SLICES, RANDOM, WHOLE, SHAPES };

static struct {
    box_command *command;
    size_t turn;
} walk;

static void place_on_axis(enum shape shape, int axis, size_t size, size_t *origin, size_t *region)
{
    const bool whole = shape == WHOLE || (shape == WHOLE_ROWS && axis < 1) ||
                       (shape == WHOLE_SLICES && axis < 2) || size == 1;

    if (whole) {
        *origin = 0;
        *region = size;
    } else if (shape == LAST_PIXEL) {
        *origin = size - 1;
        *region = 1;
    } else if (shape == RANDOM) {
        *origin = ocl_random_below(size);
        *region = 1 + ocl_random_below(size - *origin);
    } else {
        *origin = 3 - axis;
        *region = size - *origin - 1;
    }
}

static void try_shape(const struct tracked_image *image, enum shape shape)
{
    struct box box = {.turn = walk.turn++};

    for (int axis = 0; axis < 3; axis++)
        place_on_axis(shape, axis, image->size[axis], &box.origin[axis], &box.region[axis]);
    memcpy(box.extent, box.region, sizeof box.extent);
    box.extent[0] *= image->format.bytes;
    box.bytes = pixel_count(box.extent);
    box.submission = submission_for(box.turn);

    ocl_trying("%zux%zux%zu at (%zu, %zu, %zu) of %s, %s", box.region[0], box.region[1],
               box.region[2], box.origin[0], box.origin[1], box.origin[2], image_text(image),
               box.submission.name);
    walk.command(image, &box);
    assert_image(image);
}

static void try_inner_box(const struct tracked_image *image)
{
    try_shape(image, INNER);
}

static void try_every_shape(const struct tracked_image *image)
{
    for (int shape = 0; shape < SHAPES; shape++)
        try_shape(image, shape);
}

/* Several tiles in each direction, for drivers that tile. */
static void try_sizes(const struct image_kind *kind)
{
    static const size_t one_pixel[3] = {1, 1, 1};
    static const size_t large[][3] = {{2045, 1, 1}, {523, 131, 1}, {67, 35, 33}};
    const struct format format = describe_format(CL_RGBA, CL_UNSIGNED_INT32);
    const size_t *size = large[image_axes(kind->type) - 1];

    struct tracked_image image = track_image(kind, CL_MEM_READ_ONLY, &format, one_pixel, NULL);
    try_shape(&image, WHOLE);
    image = track_image(kind, CL_MEM_READ_ONLY, &format, size, NULL);
    try_shape(&image, INNER);
}

void for_each_box(const struct image_kind *kind, box_command *command)
{
    /* Between them, these have pixels of every size. */
    static const struct format_filter thorough[] = {{.type = CL_UNSIGNED_INT8},
                                                    {.type = CL_UNSIGNED_INT16},
                                                    {CL_RGBA, .type = CL_UNSIGNED_INT32}};

    walk.command = command;
    walk.turn = 0;
    for (size_t i = 0; i < OCL_COUNT(thorough); i++)
        for_each_format(kind, CL_MEM_READ_WRITE, thorough[i], try_every_shape);
    require_formats(
        for_each_format(kind, CL_MEM_READ_ONLY, (struct format_filter){0}, try_inner_box));
    try_sizes(kind);
}
