/* The regions at which the image commands are tried. */
#ifndef CLAFOUTIS_CASES_BOXES_H
#define CLAFOUTIS_CASES_BOXES_H

#include "../buffer/submission.h"
#include "tracked_image.h"

struct box {
    size_t origin[3], region[3]; /* in pixels */
    size_t extent[3];            /* the region with its width in bytes */
    size_t bytes;
    size_t turn; /* counts the boxes tried, for a command to vary its other arguments by */
    struct submission submission;
};

typedef void box_command(const struct tracked_image *image, const struct box *box);

/* Runs `command` on boxes of images of this kind, and checks the image after each. The images have
 * every reported format, and sizes from one pixel to more than a MB. */
void for_each_box(const struct image_kind *kind, box_command *command);

#endif
