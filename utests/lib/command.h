/* Every kind of command in one form, and the ways to send one and learn that it has finished:
 *
 *     OCL_SEND(ocl_way(turn), CL_COMMAND_READ_BUFFER, .from = {buffer, .origin = {offset}},
 *              .to = {.memory = host}, .region = {size});
 */
#ifndef CLAFOUTIS_LIB_COMMAND_H
#define CLAFOUTIS_LIB_COMMAND_H

#include "utests/utest_helper.h"

/* Where a command takes its data from, or puts them. */
struct ocl_side {
    cl_mem object;    /* a buffer or an image */
    void *memory;     /* or host memory, SVM, USM, a fill's pattern or colour, or a mapping */
    size_t origin[3]; /* a buffer's offset is origin[0]; of `memory`, only rectangles have one */
    size_t row_pitch, slice_pitch;
};

/* A map takes `from.object`, and leaves the pointer and pitches in `to`. An unmap takes
 * `from.memory` and `to.object`. SVM is mapped in place, at `from.memory`. A native kernel copies
 * region[0] bytes between two buffers. */
struct ocl_command {
    cl_command_type type;
    struct ocl_side from, to;
    size_t region[3];    /* a plain size is region[0]; a launch has {global, local or 0} */
    size_t pattern_size; /* of a fill of a buffer, SVM or USM */
    cl_map_flags map_flags;
    cl_kernel kernel;
    cl_bool blocking;
};

enum ocl_side_kind {
    OCL_NO_SIDE,
    OCL_BUFFER_SIDE,
    OCL_IMAGE_SIDE,
    OCL_HOST_SIDE,
    OCL_SVM_SIDE,
    OCL_PATTERN_SIDE,
    OCL_MAPPED_SIDE,
    OCL_USM_SIDE
};

enum { OCL_COMMAND_KINDS = 27 };
extern const struct ocl_command_kind {
    const char *name;
    cl_command_type type;
    enum ocl_side_kind from, to;
} ocl_command_kinds[OCL_COMMAND_KINDS];
const struct ocl_command_kind *ocl_command_kind(cl_command_type type);

/* Makes the command's clEnqueue... call, and returns its status. */
cl_int ocl_enqueue(struct ocl_command *command, cl_command_queue on, cl_uint waits,
                   const cl_event *wait_list, cl_event *event);

/* Before OpenCL 2.2, a blocking write may return as soon as the driver has a copy of the data. */
bool ocl_blocking_writes_complete(void);

struct ocl_way {
    const char *name;
    bool blocking, with_event, behind_event;
    __typeof__(ocl_enqueue) *enqueue;
};
enum { OCL_WAYS = 5 };
/* Successive turns go round the ways. Turn 0 is a plain blocking call. */
const struct ocl_way *ocl_way(size_t turn);

/* Sends the command on `queue`, waits for it, and returns its `to`. Nothing waits after a blocking
 * call, so that one which returns early shows. A fill of plain bytes is given a copy of its
 * pattern, which is overwritten as soon as the call returns. */
struct ocl_side ocl_send(const struct ocl_way *way, struct ocl_command command);
#define ocl_send(...) OCL_AT(ocl_send(__VA_ARGS__))
#define OCL_SEND(way, ...) ocl_send(way, (struct ocl_command){.type = __VA_ARGS__})

/* A list of properties, with its closing 0. */
#define OCL_PROPERTIES(...) ((const cl_properties[]){__VA_ARGS__, 0})

/* For a command's origin or region: .region = OCL_XYZ(box.region). */
#define OCL_XYZ(array)                                                                             \
    {                                                                                              \
        (array)[0], (array)[1], (array)[2]                                                         \
    }

#endif
