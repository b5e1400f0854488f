/* The sizes, formats and regions at which memory is tried. Each loop here runs its body as named
 * checks, with new tracked memory for each. A body that takes boxes is the inner check "command".
 *
 *     OCL_CHECK_EACH_IMAGE(image, .kind = kind, .order = CL_RGBA)
 *         ocl_assert_memory(image);
 */
#ifndef CLAFOUTIS_LIB_MEMORY_CHECKS_H
#define CLAFOUTIS_LIB_MEMORY_CHECKS_H

#include "utests/lib/tracked_command.h"

struct ocl_memory_check {
    const char *name;
    struct ocl_memory wanted;
    size_t box_count;
    struct ocl_box boxes[12];
    struct ocl_memory_check *next;
};

struct ocl_image_filter {
    const struct ocl_memory_kind *kind;
    int kind_count;      /* if more than one: that many rows of the table, from `kind` on */
    cl_mem_flags access; /* each of these flags in turn; CL_MEM_READ_ONLY unless given */
    /* The formats. A zero stands for any. */
    cl_channel_order order;
    cl_channel_type type;
    unsigned encodings;
    bool (*accepts)(const struct ocl_pixel_format *);
    size_t size[3]; /* 11x6x5 unless given */
};

/* An image in each reported format that passes the filter; without any, the variant is skipped.
 * Checks are named [kind.][access.]format. */
#define OCL_CHECK_EACH_IMAGE(image, ...)                                                           \
    OCL_CHECK_EACH_MEMORY(image, ocl_image_checks((struct ocl_image_filter){__VA_ARGS__}))
/* Boxes of images in those formats, and of sizes from one pixel to more than a MB. */
#define OCL_CHECK_EACH_BOX(image, box, ...)                                                        \
    OCL_CHECK_EACH_PART(image, box, ocl_box_checks((struct ocl_image_filter){__VA_ARGS__}))
/* Spans from one unit to several MB. Their offsets and sizes are multiples of `unit` bytes. */
#define OCL_CHECK_EACH_SPAN(buffer, span, kind, unit)                                              \
    OCL_CHECK_EACH_PART(buffer, span, ocl_span_checks(kind, unit))

/* New host memory for the box's pixels. The box's turn decides which pitches it has. */
struct ocl_place ocl_host_place(const struct ocl_memory *image, const struct ocl_box *box);

/* Declares the variants of a copy between images and buffers, with the axes "image", "buffer" and
 * "odd", which is a misalignment in bytes. */
void ocl_declare_images_with_buffers(void);

const struct ocl_memory_check *ocl_image_checks(struct ocl_image_filter filter);
const struct ocl_memory_check *ocl_box_checks(struct ocl_image_filter filter);
const struct ocl_memory_check *ocl_span_checks(const struct ocl_memory_kind *kind, size_t unit);

#define OCL_CHECK_EACH_MEMORY(memory, checks)                                                      \
    for (const struct ocl_memory_check *ocl_each = OCL_AT(checks); ocl_each;                       \
         ocl_each = ocl_each->next)                                                                \
        OCL_CHECK("%s", ocl_each->name)                                                            \
            for (const struct ocl_memory *memory = ocl_track(ocl_each->wanted),                    \
                                         *ocl_once = memory;                                       \
                 ocl_once; ocl_once = NULL)
#define OCL_CHECK_EACH_PART(memory, box, checks)                                                   \
    OCL_CHECK_EACH_MEMORY(memory, checks)                                                          \
        OCL_CHECK("command")                                                                       \
            for (const struct ocl_box *box = ocl_each->boxes;                                      \
                 box < ocl_each->boxes + ocl_each->box_count; box++)

#endif
