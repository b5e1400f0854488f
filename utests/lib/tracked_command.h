/* Commands on tracked memory. Each is sent to the driver and done in the model; then the memory is
 * compared with the model, all of it, so that stray writes show. */
#ifndef CLAFOUTIS_LIB_TRACKED_COMMAND_H
#define CLAFOUTIS_LIB_TRACKED_COMMAND_H

#include "utests/lib/memory.h"
#include "utests/lib/route.h"

/* In an image the origin counts pixels. In plain bytes it counts bytes, and the pitches apply. */
struct ocl_place {
    const struct ocl_memory *memory;
    size_t origin[3], row_pitch, slice_pitch;
};

struct ocl_tracked_command {
    cl_command_type type; /* any read, write or copy */
    struct ocl_place from, to;
    size_t region[3]; /* in pixels if either side is an image; 1 on the axes that it lacks */
};

/* Bytes that go to an image are first made valid pixels. Host memory that the command has read is
 * poisoned as soon as it is the caller's again, and is of no further use. */
void ocl_send_tracked(const struct ocl_way *way, struct ocl_tracked_command transfer);
#define ocl_send_tracked(...) OCL_AT(ocl_send_tracked(__VA_ARGS__))
#define OCL_SEND_TRACKED(way, ...)                                                                 \
    ocl_send_tracked(way, (struct ocl_tracked_command){.type = __VA_ARGS__})

/* Its parts, for a case that expects an error: the command, and the model at a side's origin. */
struct ocl_command ocl_command_for(const struct ocl_way *way,
                                   const struct ocl_tracked_command *transfer);
struct ocl_pitched ocl_model_at(const struct ocl_tracked_command *transfer, struct ocl_place side);

/* A part of one memory object, and the way to send a command on it. A span is a box of one row. */
struct ocl_box {
    size_t origin[3], region[3];
    const struct ocl_way *way;
    size_t turn; /* counts the boxes, for a command to vary its other arguments by */
};
#define OCL_BOX_IN(memory, box) ((struct ocl_place){memory, .origin = OCL_XYZ((box)->origin)})

/* A side of a command at that offset, in plain bytes of any kind. */
struct ocl_side ocl_side_at(const struct ocl_memory *memory, size_t offset);
/* The command that fills a span of plain bytes of any kind. */
struct ocl_command ocl_fill_command(const struct ocl_memory *memory, size_t offset, size_t size,
                                    void *pattern, size_t pattern_size);
/* An image's pattern is one pixel, whose colour a float must hold exactly. */
void ocl_fill(const struct ocl_memory *memory, const struct ocl_box *box, uint8_t *pattern,
              size_t pattern_size);
/* Its first half: fills the model, and returns the command that is still to be sent. */
struct ocl_command ocl_fill_model(const struct ocl_memory *memory, const struct ocl_box *box,
                                  uint8_t *pattern, size_t pattern_size);
#define ocl_fill(...) OCL_AT(ocl_fill(__VA_ARGS__))

extern const struct ocl_map_mode {
    const char *name;
    cl_map_flags flags;
} ocl_map_modes[4];

/* Maps the box, and does all that `flags` allow: compares it with the model, then stores new
 * contents in both. Returns the mapping, which the case unmaps before it compares the memory. */
void *ocl_use_mapping(const struct ocl_memory *memory, const struct ocl_box *box,
                      cl_map_flags flags);
#define ocl_use_mapping(...) OCL_AT(ocl_use_mapping(__VA_ARGS__))
struct ocl_command ocl_unmap_command(const struct ocl_memory *memory, void *mapping);
#define OCL_UNMAP(way, tracked, mapping) ocl_send(way, ocl_unmap_command(tracked, mapping))

#endif
