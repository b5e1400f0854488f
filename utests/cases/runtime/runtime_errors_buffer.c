/* The errors that the specification requires of buffers and their commands. */
#include "probes.h"

enum { SIZE = STATE_BYTES };
static const size_t origin[3];

#define BAD_BUFFER(name, error, ...) NOT_CREATED(name, error, clCreateBuffer, ctx, __VA_ARGS__)
#define BAD_PART(name, error, parent, flags, ...)                                                  \
    NOT_CREATED(name, error, clCreateSubBuffer, parent, flags, CL_BUFFER_CREATE_TYPE_REGION,       \
                &(cl_buffer_region){__VA_ARGS__})

static void creation(void)
{
    errors_of_clause("Creating Buffer Objects");
    BAD_BUFFER("size_0", CL_INVALID_BUFFER_SIZE, 0, 0, NULL);
    BAD_BUFFER("size_over_limit", CL_INVALID_BUFFER_SIZE, 0,
               ocl_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) + 1, NULL);
    BAD_BUFFER("two_device_accesses", CL_INVALID_VALUE, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, SIZE,
               NULL);
    BAD_BUFFER("two_host_accesses", CL_INVALID_VALUE, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
               SIZE, NULL);
    BAD_BUFFER("use_and_alloc", CL_INVALID_VALUE, CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, SIZE,
               scratch_memory());
    BAD_BUFFER("use_and_copy", CL_INVALID_VALUE, CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, SIZE,
               scratch_memory());
    BAD_BUFFER("use_null", CL_INVALID_HOST_PTR, CL_MEM_USE_HOST_PTR, SIZE, NULL);
    BAD_BUFFER("copy_null", CL_INVALID_HOST_PTR, CL_MEM_COPY_HOST_PTR, SIZE, NULL);
    BAD_BUFFER("unwanted_pointer", CL_INVALID_HOST_PTR, 0, SIZE, scratch_memory());

    BAD_PART("part_of_size_0", CL_INVALID_BUFFER_SIZE, parent_buffer(0), 0, 0, 0);
    BAD_PART("part_past_end", CL_INVALID_VALUE, parent_buffer(0), 0, sub_buffer_step(),
             3 * sub_buffer_step() + 1);
    BAD_PART("part_wraps_around", CL_INVALID_VALUE, parent_buffer(0), 0, -sub_buffer_step(),
             2 * sub_buffer_step());
    BAD_PART("part_misaligned", CL_MISALIGNED_SUB_BUFFER_OFFSET, parent_buffer(0), 0,
             sub_buffer_step() / 2, 4);
    BAD_PART("part_of_part", CL_INVALID_MEM_OBJECT, sub_buffer_of(parent_buffer(0)), 0, 0, 4);
    BAD_PART("part_widens_access", CL_INVALID_VALUE, parent_buffer(CL_MEM_READ_ONLY),
             CL_MEM_READ_WRITE, 0, 4);
    BAD_PART("part_widens_host_access", CL_INVALID_VALUE, parent_buffer(CL_MEM_HOST_NO_ACCESS),
             CL_MEM_HOST_READ_ONLY, 0, 4);
    BAD_PART("part_with_host_flag", CL_INVALID_VALUE, parent_buffer(0), CL_MEM_ALLOC_HOST_PTR, 0,
             4);
}

#define BAD_TRANSFER(name, error, function, buffer, at, size)                                      \
    REFUSED(name, error, function, queue, buffer, CL_TRUE, at, size, scratch_memory(), NO_EVENTS)
#define BAD_COPY(name, error, ...)                                                                 \
    REFUSED(name, error, clEnqueueCopyBuffer, queue, __VA_ARGS__, NO_EVENTS)

static cl_int copy_within(cl_mem buffer, size_t from, size_t to, size_t size)
{
    return clEnqueueCopyBuffer(queue, buffer, buffer, from, to, size, NO_EVENTS);
}

static void transfers(void)
{
    errors_of_clause("Reading, Writing and Copying Buffer Objects");
    BAD_TRANSFER("read_past_end", CL_INVALID_VALUE, clEnqueueReadBuffer, some_buffer(0), 1, SIZE);
    BAD_TRANSFER("read_wraps_around", CL_INVALID_VALUE, clEnqueueReadBuffer, some_buffer(0),
                 SIZE_MAX, 2);
    BAD_TRANSFER("read_past_end_of_part", CL_INVALID_VALUE, clEnqueueReadBuffer,
                 sub_buffer_of(parent_buffer(0)), 1, sub_buffer_step());
    BAD_TRANSFER("read_forbidden", CL_INVALID_OPERATION, clEnqueueReadBuffer,
                 some_buffer(CL_MEM_HOST_WRITE_ONLY), 0, SIZE);
    BAD_TRANSFER("read_forbidden_by_parent", CL_INVALID_OPERATION, clEnqueueReadBuffer,
                 sub_buffer_of(parent_buffer(CL_MEM_HOST_NO_ACCESS)), 0, 4);
    BAD_TRANSFER("read_other_context", CL_INVALID_CONTEXT, clEnqueueReadBuffer, foreign_buffer(), 0,
                 SIZE);

    BAD_TRANSFER("write_past_end", CL_INVALID_VALUE, clEnqueueWriteBuffer, some_buffer(0), SIZE, 1);
    BAD_TRANSFER("write_forbidden", CL_INVALID_OPERATION, clEnqueueWriteBuffer,
                 some_buffer(CL_MEM_HOST_READ_ONLY), 0, SIZE);
    REFUSED("read_to_null", CL_INVALID_VALUE, clEnqueueReadBuffer, queue, some_buffer(0), CL_TRUE,
            0, SIZE, NULL, NO_EVENTS);
    BAD_COPY("copy_past_source", CL_INVALID_VALUE, some_buffer(0), some_buffer(0), 1, 0, SIZE);
    BAD_COPY("copy_past_target", CL_INVALID_VALUE, some_buffer(0), some_buffer(0), 0, 1, SIZE);
    BAD_COPY("copy_other_context", CL_INVALID_CONTEXT, some_buffer(0), foreign_buffer(), 0, 0,
             SIZE);
    REFUSED("copy_overlaps", CL_MEM_COPY_OVERLAP, copy_within, some_buffer(0), 0, 7, 8);
}

#define BAD_RECT(name, at, region, ...)                                                            \
    REFUSED(name, CL_INVALID_VALUE, clEnqueueReadBufferRect, queue, some_buffer(0), CL_TRUE, at,   \
            origin, region, __VA_ARGS__, scratch_memory(), NO_EVENTS)

static void rectangles(void)
{
    errors_of_clause("Reading, Writing and Copying Buffer Objects");
    BAD_RECT("rect_past_end", SIZES(1, 0, 0), SIZES(16, SIZE / 16, 1), 16, 0, 0, 0);
    BAD_RECT("rect_past_last_slice", SIZES(0, 0, 1), SIZES(8, 8, SIZE / 64), 0, 0, 0, 0);
    BAD_RECT("rect_of_height_0", origin, SIZES(4, 0, 1), 0, 0, 0, 0);
    BAD_RECT("rect_short_row_pitch", origin, SIZES(4, 2, 1), 3, 0, 0, 0);
    BAD_RECT("rect_short_host_row_pitch", origin, SIZES(4, 2, 1), 0, 0, 3, 0);
    BAD_RECT("rect_short_slice_pitch", origin, SIZES(4, 2, 2), 4, 7, 0, 0);
}

#define BAD_FILL(name, ...)                                                                        \
    REFUSED(name, CL_INVALID_VALUE, clEnqueueFillBuffer, queue, some_buffer(0), __VA_ARGS__,       \
            NO_EVENTS)
#define BAD_MAP(name, error, buffer, ...)                                                          \
    NOT_CREATED(name, error, clEnqueueMapBuffer, queue, buffer, CL_TRUE, __VA_ARGS__, NO_EVENTS)

static void runtime_errors_buffer(void)
{
    creation();
    transfers();
    rectangles();
    errors_of_clause("Filling Buffer Objects");
    BAD_FILL("fill_without_pattern", NULL, 4, 0, SIZE);
    BAD_FILL("fill_pattern_of_0", scratch_memory(), 0, 0, SIZE);
    BAD_FILL("fill_pattern_of_3", scratch_memory(), 3, 0, 12);
    BAD_FILL("fill_pattern_of_256", scratch_memory(), 256, 0, 256);
    /* As worded, the error is due only when neither offset nor size is a multiple. */
    BAD_FILL("fill_misaligned", scratch_memory(), 4, 2, 6);
    BAD_FILL("fill_past_end", scratch_memory(), 4, 4, SIZE);

    errors_of_clause("Mapping Buffer Objects");
    BAD_MAP("map_past_end", CL_INVALID_VALUE, some_buffer(0), CL_MAP_READ, 1, SIZE);
    BAD_MAP("map_size_0", CL_INVALID_VALUE, some_buffer(0), CL_MAP_READ, 0, 0);
    BAD_MAP("map_read_and_invalidate", CL_INVALID_VALUE, some_buffer(0),
            CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, 0, SIZE);
    BAD_MAP("map_read_forbidden", CL_INVALID_OPERATION, some_buffer(CL_MEM_HOST_WRITE_ONLY),
            CL_MAP_READ, 0, SIZE);
    BAD_MAP("map_invalidate_forbidden", CL_INVALID_OPERATION, some_buffer(CL_MEM_HOST_READ_ONLY),
            CL_MAP_WRITE_INVALIDATE_REGION, 0, SIZE);

    errors_of_clause("Unmapping Mapped Memory Objects");
    REFUSED("unmap_unmapped", CL_INVALID_VALUE, clEnqueueUnmapMemObject, queue, some_buffer(0),
            scratch_memory(), NO_EVENTS);
    errors_of_clause("Migrating Memory Objects");
    REFUSED("migrate_nothing", CL_INVALID_VALUE, clEnqueueMigrateMemObjects, queue, 0,
            (cl_mem[]){some_buffer(0)}, 0, NO_EVENTS);
    REFUSED("migrate_other_context", CL_INVALID_CONTEXT, clEnqueueMigrateMemObjects, queue, 2,
            (cl_mem[]){some_buffer(0), foreign_buffer()}, 0, NO_EVENTS);
    errors_of_clause("Retaining and Releasing Memory Objects");
    REFUSED("no_destructor", CL_INVALID_VALUE, clSetMemObjectDestructorCallback, some_buffer(0),
            NULL, NULL);
}

PROBE_CASE(runtime_errors_buffer, "Misuses buffers and their commands, and expects each error.")
