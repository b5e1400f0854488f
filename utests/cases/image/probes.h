/* Running the image kernels, which read or write one colour at each point of a list. */
#ifndef CLAFOUTIS_CASES_PROBES_H
#define CLAFOUTIS_CASES_PROBES_H

#include "tracked_image.h"

/* Every value is exactly a float or an int, whichever the kernel takes. */
struct point {
    double at[3];
};

struct points {
    size_t count;
    struct point *list;
    bool integers;
};

/* Each pixel of the image once, in memory order. */
struct points every_pixel(const struct tracked_image *image);
uint8_t *expected_pixel(const struct tracked_image *image, struct point point);

/* The build option for OpenCL C 2.0 or later, and those that kernels need for this format. */
const char *language_2_option(void);
const char *options_for(const struct format *format);

/* Makes `kernel` the file's one for this action and the image's type and format. The case sets any
 * arguments from PROBE_ARGUMENTS on. */
enum { PROBE_ARGUMENTS = 4 };
void choose_probe_kernel(const char *file, const char *action, const struct tracked_image *image);

/* Run `kernel`. The colours are packed. */
const cl_uint4 *read_at_points(const struct tracked_image *image, struct points points);
void write_at_points(const struct tracked_image *image, struct points points,
                     const cl_uint4 *colors);

/* Reads without a sampler, and compares with the model. */
void assert_loads(const struct tracked_image *image, struct points points);
void tally_wrong_read(struct ocl_tally *tally, struct point point, struct color actual,
                      struct color expected);

/* Skips the case if kernels cannot write to this type of image. */
void require_kernel_writes(const struct image_type *type);

#endif
