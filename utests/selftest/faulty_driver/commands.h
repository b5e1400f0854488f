/* The signatures of the queue's commands, each as a list of parameters and a list of arguments.
 * The tables, of X(name, parameters, arguments), serve layers that treat many commands alike. */
#ifndef CLAFOUTIS_FAULTY_DRIVER_COMMANDS_H
#define CLAFOUTIS_FAULTY_DRIVER_COMMANDS_H

#include "fault.h"

#define LAUNCH_PARAMETERS                                                                          \
    cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,            \
        const size_t *global, const size_t *local, EVENT_PARAMETERS
#define LAUNCH queue, kernel, dimensions, offset, global, local, EVENTS

#define COPY_PARAMETERS                                                                            \
    cl_command_queue queue, cl_mem from, cl_mem to, size_t from_at, size_t to_at, size_t size,     \
        EVENT_PARAMETERS
#define COPY queue, from, to, from_at, to_at, size, EVENTS

#define COPY_RECT_PARAMETERS                                                                       \
    cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_at, const size_t *to_at,    \
        const size_t *region, size_t from_row, size_t from_slice, size_t to_row, size_t to_slice,  \
        EVENT_PARAMETERS
#define COPY_RECT                                                                                  \
    queue, from, to, from_at, to_at, region, from_row, from_slice, to_row, to_slice, EVENTS

#define COPY_IMAGE_PARAMETERS                                                                      \
    cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_at, const size_t *to_at,    \
        const size_t *region, EVENT_PARAMETERS
#define COPY_IMAGE queue, from, to, from_at, to_at, region, EVENTS

#define IMAGE_TO_BUFFER_PARAMETERS                                                                 \
    cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_at, const size_t *region,   \
        size_t to_at, EVENT_PARAMETERS
#define IMAGE_TO_BUFFER queue, from, to, from_at, region, to_at, EVENTS

#define BUFFER_TO_IMAGE_PARAMETERS                                                                 \
    cl_command_queue queue, cl_mem from, cl_mem to, size_t from_at, const size_t *to_at,           \
        const size_t *region, EVENT_PARAMETERS
#define BUFFER_TO_IMAGE queue, from, to, from_at, to_at, region, EVENTS

#define FILL_PARAMETERS                                                                            \
    cl_command_queue queue, cl_mem buffer, const void *pattern, size_t width, size_t at,           \
        size_t size, EVENT_PARAMETERS
#define FILL queue, buffer, pattern, width, at, size, EVENTS

#define FILL_IMAGE_PARAMETERS                                                                      \
    cl_command_queue queue, cl_mem image, const void *color, const size_t *at,                     \
        const size_t *region, EVENT_PARAMETERS
#define FILL_IMAGE queue, image, color, at, region, EVENTS

/* Launches, copies and fills. */
#define DEVICE_COMMANDS(X)                                                                         \
    X(clEnqueueNDRangeKernel, (LAUNCH_PARAMETERS), (LAUNCH))                                       \
    X(clEnqueueTask, (cl_command_queue queue, cl_kernel kernel, EVENT_PARAMETERS),                 \
      (queue, kernel, EVENTS))                                                                     \
    X(clEnqueueCopyBuffer, (COPY_PARAMETERS), (COPY))                                              \
    X(clEnqueueCopyBufferRect, (COPY_RECT_PARAMETERS), (COPY_RECT))                                \
    X(clEnqueueCopyImage, (COPY_IMAGE_PARAMETERS), (COPY_IMAGE))                                   \
    X(clEnqueueCopyImageToBuffer, (IMAGE_TO_BUFFER_PARAMETERS), (IMAGE_TO_BUFFER))                 \
    X(clEnqueueCopyBufferToImage, (BUFFER_TO_IMAGE_PARAMETERS), (BUFFER_TO_IMAGE))                 \
    X(clEnqueueFillBuffer, (FILL_PARAMETERS), (FILL))                                              \
    X(clEnqueueFillImage, (FILL_IMAGE_PARAMETERS), (FILL_IMAGE))

#define BUFFER_PARAMETERS(pointer)                                                                 \
    cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t at, size_t size, pointer host, \
        EVENT_PARAMETERS
#define BUFFER_TRANSFER queue, buffer, blocking, at, size, host, EVENTS

#define RECT_PARAMETERS(pointer)                                                                   \
    cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *at,                     \
        const size_t *host_at, const size_t *region, size_t row, size_t slice, size_t host_row,    \
        size_t host_slice, pointer host, EVENT_PARAMETERS
#define RECT_TRANSFER                                                                              \
    queue, buffer, blocking, at, host_at, region, row, slice, host_row, host_slice, host, EVENTS

#define IMAGE_PARAMETERS(pointer)                                                                  \
    cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *at,                      \
        const size_t *region, size_t row, size_t slice, pointer host, EVENT_PARAMETERS
#define IMAGE_TRANSFER queue, image, blocking, at, region, row, slice, host, EVENTS

/* Reads and writes, which have a parameter `blocking`. */
#define TRANSFER_COMMANDS(X)                                                                       \
    X(clEnqueueReadBuffer, (BUFFER_PARAMETERS(void *)), (BUFFER_TRANSFER))                         \
    X(clEnqueueWriteBuffer, (BUFFER_PARAMETERS(const void *)), (BUFFER_TRANSFER))                  \
    X(clEnqueueReadBufferRect, (RECT_PARAMETERS(void *)), (RECT_TRANSFER))                         \
    X(clEnqueueWriteBufferRect, (RECT_PARAMETERS(const void *)), (RECT_TRANSFER))                  \
    X(clEnqueueReadImage, (IMAGE_PARAMETERS(void *)), (IMAGE_TRANSFER))                            \
    X(clEnqueueWriteImage, (IMAGE_PARAMETERS(const void *)), (IMAGE_TRANSFER))

#define MAP_BUFFER_PARAMETERS                                                                      \
    cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t at,        \
        size_t size, EVENT_PARAMETERS, cl_int *status
#define MAP_BUFFER queue, buffer, blocking, flags, at, size, EVENTS, status

#define MAP_IMAGE_PARAMETERS                                                                       \
    cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags, const size_t *at,  \
        const size_t *region, size_t *row, size_t *slice, EVENT_PARAMETERS, cl_int *status
#define MAP_IMAGE queue, image, blocking, flags, at, region, row, slice, EVENTS, status

/* These too have `blocking`, and return a pointer. */
#define MAP_COMMANDS(X)                                                                            \
    X(clEnqueueMapBuffer, (MAP_BUFFER_PARAMETERS), (MAP_BUFFER))                                   \
    X(clEnqueueMapImage, (MAP_IMAGE_PARAMETERS), (MAP_IMAGE))

#endif
