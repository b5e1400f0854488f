/* The commands that act on a buffer or an image, for cases about the rules that hold for them all.
 */
#ifndef CLAFOUTIS_LIB_COMMAND_RULES_H
#define CLAFOUTIS_LIB_COMMAND_RULES_H

#include "utests/lib/memory.h"

/* A command, with the object under test on one of its sides. */
extern const struct ocl_use {
    const char *name;
    cl_command_type type;
    bool as_target;
    cl_mem_flags barred_by; /* the host access flags that forbid it */
    cl_map_flags map_flags;
} ocl_buffer_uses[11], ocl_image_uses[8];

/* Drivers have separate paths for arrays, and turn commands on buffer images into buffer commands.
 */
extern const struct ocl_image_family {
    const char *name; /* a suffix */
    unsigned types;   /* a bit for each index of ocl_image_types */
} ocl_image_families[3];

/* Calls `check` with an image of 8 x 4 x 3 pixels for each type of the family that the device has.
 * The images have spare memory if `roomy`, so that a wrongly accepted command does no harm. */
void ocl_for_each_small_image(const struct ocl_image_family *family, cl_mem_flags flags, bool roomy,
                              void (*check)(const struct ocl_memory *image));
/* A blocking command on `count` bytes or pixels along one axis, from `first` on. */
struct ocl_command *ocl_command_on(const struct ocl_use *use, const struct ocl_memory *memory,
                                   int axis, size_t first, size_t count);

#define ocl_for_each_small_image(...) OCL_AT(ocl_for_each_small_image(__VA_ARGS__))
#define ocl_command_on(...) OCL_AT(ocl_command_on(__VA_ARGS__))

#endif
