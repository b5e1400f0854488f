/* Probes are kernels that read or write one colour of an image at each point of a list. */
#ifndef CLAFOUTIS_LIB_IMAGE_PROBE_H
#define CLAFOUTIS_LIB_IMAGE_PROBE_H

#include "utests/lib/memory_checks.h"

/* Every value is exactly a float or an int, whichever the kernel takes. */
struct ocl_point {
    double at[3];
};

struct ocl_points {
    size_t count;
    struct ocl_point *list;
    bool integers;
};

/* Each pixel of the image once, in memory order. */
struct ocl_points ocl_every_pixel(const struct ocl_memory *image);
uint8_t *ocl_expected_pixel(const struct ocl_memory *image, struct ocl_point point);

/* Skips unless kernels can write to this type of image. */
void ocl_require_image_writes(const struct ocl_image_type *type);
/* The build options of a kernel file that includes image_probe.h, for images like this one. */
const char *ocl_probe_options(const struct ocl_memory *image);
/* Makes `kernel` the file's one for this action and the image's type and format. The case sets any
 * arguments from OCL_PROBE_ARGUMENTS on. */
enum { OCL_PROBE_ARGUMENTS = 4 };
void ocl_choose_probe(const char *file, const char *action, const struct ocl_memory *image);
/* Runs `kernel` with these packed colours, and returns their buffer. */
cl_mem ocl_launch_probe(const struct ocl_memory *image, struct ocl_points points,
                        const void *colors);
/* Runs `kernel`, and returns the packed colours that it read. */
const cl_uint4 *ocl_read_at(const struct ocl_memory *image, struct ocl_points points);

/* Has a kernel write the packed colours. The model stays as it is. */
void ocl_write_at(const struct ocl_memory *image, struct ocl_points points, const cl_uint4 *colors);
/* Has a kernel write new values to every third pixel and the last, and follows in the model. */
void ocl_store_scattered(const struct ocl_memory *image);

#define ocl_choose_probe(...) OCL_AT(ocl_choose_probe(__VA_ARGS__))
#define ocl_read_at(...) OCL_AT(ocl_read_at(__VA_ARGS__))
#define ocl_write_at(...) OCL_AT(ocl_write_at(__VA_ARGS__))
#define ocl_store_scattered(...) OCL_AT(ocl_store_scattered(__VA_ARGS__))

#endif
