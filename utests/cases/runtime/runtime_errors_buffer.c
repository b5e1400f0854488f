/* The errors that the specification requires of buffers and their commands. */
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

enum { SIZE = OCL_STATE_BYTES };
static const size_t origin[3];

#define BAD_BUFFER(name, error, ...) OCL_NOT_CREATED(name, error, clCreateBuffer, ctx, __VA_ARGS__)
#define BAD_PART(name, error, parent, flags, ...)                                                  \
    OCL_NOT_CREATED(name, error, clCreateSubBuffer, parent, flags, CL_BUFFER_CREATE_TYPE_REGION,   \
                    &(cl_buffer_region){__VA_ARGS__})

static void creation(void)
{
    ocl_errors_of_clause("Creating Buffer Objects");
    BAD_BUFFER("size_0", CL_INVALID_BUFFER_SIZE, 0, 0, NULL);
    BAD_BUFFER("size_over_limit", CL_INVALID_BUFFER_SIZE, 0,
               ocl_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) + 1, NULL);
    BAD_BUFFER("two_device_accesses", CL_INVALID_VALUE, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, SIZE,
               NULL);
    BAD_BUFFER("two_host_accesses", CL_INVALID_VALUE, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
               SIZE, NULL);
    BAD_BUFFER("use_and_alloc", CL_INVALID_VALUE, CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, SIZE,
               ocl_scratch());
    BAD_BUFFER("use_and_copy", CL_INVALID_VALUE, CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, SIZE,
               ocl_scratch());
    BAD_BUFFER("use_null", CL_INVALID_HOST_PTR, CL_MEM_USE_HOST_PTR, SIZE, NULL);
    BAD_BUFFER("copy_null", CL_INVALID_HOST_PTR, CL_MEM_COPY_HOST_PTR, SIZE, NULL);
    BAD_BUFFER("unwanted_pointer", CL_INVALID_HOST_PTR, 0, SIZE, ocl_scratch());

    BAD_PART("part_of_size_0", CL_INVALID_BUFFER_SIZE, ocl_sample_parent(0), 0, 0, 0);
    BAD_PART("part_past_end", CL_INVALID_VALUE, ocl_sample_parent(0), 0, ocl_base_alignment(),
             3 * ocl_base_alignment() + 1);
    BAD_PART("part_wraps_around", CL_INVALID_VALUE, ocl_sample_parent(0), 0, -ocl_base_alignment(),
             2 * ocl_base_alignment());
    BAD_PART("part_misaligned", CL_MISALIGNED_SUB_BUFFER_OFFSET, ocl_sample_parent(0), 0,
             ocl_base_alignment() / 2, 4);
    BAD_PART("part_of_part", CL_INVALID_MEM_OBJECT, ocl_sample_part(ocl_sample_parent(0)), 0, 0, 4);
    BAD_PART("part_widens_access", CL_INVALID_VALUE, ocl_sample_parent(CL_MEM_READ_ONLY),
             CL_MEM_READ_WRITE, 0, 4);
    BAD_PART("part_widens_host_access", CL_INVALID_VALUE, ocl_sample_parent(CL_MEM_HOST_NO_ACCESS),
             CL_MEM_HOST_READ_ONLY, 0, 4);
    BAD_PART("part_with_host_flag", CL_INVALID_VALUE, ocl_sample_parent(0), CL_MEM_ALLOC_HOST_PTR,
             0, 4);
}

#define BAD_TRANSFER(name, error, function, buffer, at, size)                                      \
    OCL_REFUSED(name, error, function, queue, buffer, CL_TRUE, at, size, ocl_scratch(),            \
                OCL_NO_EVENTS)
#define BAD_COPY(name, error, ...)                                                                 \
    OCL_REFUSED(name, error, clEnqueueCopyBuffer, queue, __VA_ARGS__, OCL_NO_EVENTS)

static cl_int copy_within(cl_mem buffer, size_t from, size_t to, size_t size)
{
    return clEnqueueCopyBuffer(queue, buffer, buffer, from, to, size, OCL_NO_EVENTS);
}

static void transfers(void)
{
    ocl_errors_of_clause("Reading, Writing and Copying Buffer Objects");
    BAD_TRANSFER("read_past_end", CL_INVALID_VALUE, clEnqueueReadBuffer, ocl_sample_buffer(ctx, 0),
                 1, SIZE);
    BAD_TRANSFER("read_wraps_around", CL_INVALID_VALUE, clEnqueueReadBuffer,
                 ocl_sample_buffer(ctx, 0), SIZE_MAX, 2);
    BAD_TRANSFER("read_past_end_of_part", CL_INVALID_VALUE, clEnqueueReadBuffer,
                 ocl_sample_part(ocl_sample_parent(0)), 1, ocl_base_alignment());
    BAD_TRANSFER("read_forbidden", CL_INVALID_OPERATION, clEnqueueReadBuffer,
                 ocl_sample_buffer(ctx, CL_MEM_HOST_WRITE_ONLY), 0, SIZE);
    BAD_TRANSFER("read_forbidden_by_parent", CL_INVALID_OPERATION, clEnqueueReadBuffer,
                 ocl_sample_part(ocl_sample_parent(CL_MEM_HOST_NO_ACCESS)), 0, 4);
    BAD_TRANSFER("read_other_context", CL_INVALID_CONTEXT, clEnqueueReadBuffer,
                 ocl_sample_buffer(ocl_new_context(), 0), 0, SIZE);

    BAD_TRANSFER("write_past_end", CL_INVALID_VALUE, clEnqueueWriteBuffer,
                 ocl_sample_buffer(ctx, 0), SIZE, 1);
    BAD_TRANSFER("write_forbidden", CL_INVALID_OPERATION, clEnqueueWriteBuffer,
                 ocl_sample_buffer(ctx, CL_MEM_HOST_READ_ONLY), 0, SIZE);
    OCL_REFUSED("read_to_null", CL_INVALID_VALUE, clEnqueueReadBuffer, queue,
                ocl_sample_buffer(ctx, 0), CL_TRUE, 0, SIZE, NULL, OCL_NO_EVENTS);
    BAD_COPY("copy_past_source", CL_INVALID_VALUE, ocl_sample_buffer(ctx, 0),
             ocl_sample_buffer(ctx, 0), 1, 0, SIZE);
    BAD_COPY("copy_past_target", CL_INVALID_VALUE, ocl_sample_buffer(ctx, 0),
             ocl_sample_buffer(ctx, 0), 0, 1, SIZE);
    BAD_COPY("copy_other_context", CL_INVALID_CONTEXT, ocl_sample_buffer(ctx, 0),
             ocl_sample_buffer(ocl_new_context(), 0), 0, 0, SIZE);
    OCL_REFUSED("copy_overlaps", CL_MEM_COPY_OVERLAP, copy_within, ocl_sample_buffer(ctx, 0), 0, 7,
                8);
}

#define BAD_RECT(name, at, region, ...)                                                            \
    OCL_REFUSED(name, CL_INVALID_VALUE, clEnqueueReadBufferRect, queue, ocl_sample_buffer(ctx, 0), \
                CL_TRUE, at, origin, region, __VA_ARGS__, ocl_scratch(), OCL_NO_EVENTS)

static void rectangles(void)
{
    ocl_errors_of_clause("Reading, Writing and Copying Buffer Objects");
    BAD_RECT("rect_past_end", OCL_SIZES(1, 0, 0), OCL_SIZES(16, SIZE / 16, 1), 16, 0, 0, 0);
    BAD_RECT("rect_past_last_slice", OCL_SIZES(0, 0, 1), OCL_SIZES(8, 8, SIZE / 64), 0, 0, 0, 0);
    BAD_RECT("rect_of_height_0", origin, OCL_SIZES(4, 0, 1), 0, 0, 0, 0);
    BAD_RECT("rect_short_row_pitch", origin, OCL_SIZES(4, 2, 1), 3, 0, 0, 0);
    BAD_RECT("rect_short_host_row_pitch", origin, OCL_SIZES(4, 2, 1), 0, 0, 3, 0);
    BAD_RECT("rect_short_slice_pitch", origin, OCL_SIZES(4, 2, 2), 4, 7, 0, 0);
}

#define BAD_FILL(name, ...)                                                                        \
    OCL_REFUSED(name, CL_INVALID_VALUE, clEnqueueFillBuffer, queue, ocl_sample_buffer(ctx, 0),     \
                __VA_ARGS__, OCL_NO_EVENTS)
#define BAD_MAP(name, error, buffer, ...)                                                          \
    OCL_NOT_CREATED(name, error, clEnqueueMapBuffer, queue, buffer, CL_TRUE, __VA_ARGS__,          \
                    OCL_NO_EVENTS)

static void runtime_errors_buffer(void)
{
    creation();
    transfers();
    rectangles();
    ocl_errors_of_clause("Filling Buffer Objects");
    BAD_FILL("fill_without_pattern", NULL, 4, 0, SIZE);
    BAD_FILL("fill_pattern_of_0", ocl_scratch(), 0, 0, SIZE);
    BAD_FILL("fill_pattern_of_3", ocl_scratch(), 3, 0, 12);
    BAD_FILL("fill_pattern_of_256", ocl_scratch(), 256, 0, 256);
    /* As worded, the error is due only when neither offset nor size is a multiple. */
    BAD_FILL("fill_misaligned", ocl_scratch(), 4, 2, 6);
    BAD_FILL("fill_past_end", ocl_scratch(), 4, 4, SIZE);

    ocl_errors_of_clause("Mapping Buffer Objects");
    BAD_MAP("map_past_end", CL_INVALID_VALUE, ocl_sample_buffer(ctx, 0), CL_MAP_READ, 1, SIZE);
    BAD_MAP("map_size_0", CL_INVALID_VALUE, ocl_sample_buffer(ctx, 0), CL_MAP_READ, 0, 0);
    BAD_MAP("map_read_and_invalidate", CL_INVALID_VALUE, ocl_sample_buffer(ctx, 0),
            CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, 0, SIZE);
    BAD_MAP("map_read_forbidden", CL_INVALID_OPERATION,
            ocl_sample_buffer(ctx, CL_MEM_HOST_WRITE_ONLY), CL_MAP_READ, 0, SIZE);
    BAD_MAP("map_invalidate_forbidden", CL_INVALID_OPERATION,
            ocl_sample_buffer(ctx, CL_MEM_HOST_READ_ONLY), CL_MAP_WRITE_INVALIDATE_REGION, 0, SIZE);

    ocl_errors_of_clause("Unmapping Mapped Memory Objects");
    OCL_REFUSED("unmap_unmapped", CL_INVALID_VALUE, clEnqueueUnmapMemObject, queue,
                ocl_sample_buffer(ctx, 0), ocl_scratch(), OCL_NO_EVENTS);
    ocl_errors_of_clause("Migrating Memory Objects");
    OCL_REFUSED("migrate_nothing", CL_INVALID_VALUE, clEnqueueMigrateMemObjects, queue, 0,
                (cl_mem[]){ocl_sample_buffer(ctx, 0)}, 0, OCL_NO_EVENTS);
    OCL_REFUSED("migrate_other_context", CL_INVALID_CONTEXT, clEnqueueMigrateMemObjects, queue, 2,
                (cl_mem[]){ocl_sample_buffer(ctx, 0), ocl_sample_buffer(ocl_new_context(), 0)}, 0,
                OCL_NO_EVENTS);
    ocl_errors_of_clause("Retaining and Releasing Memory Objects");
    OCL_REFUSED("no_destructor", CL_INVALID_VALUE, clSetMemObjectDestructorCallback,
                ocl_sample_buffer(ctx, 0), NULL, NULL);
}

OCL_LIST_CASE(runtime_errors_buffer, "Misuses buffers and their commands, and expects each error.")

OCL_CLAUSE("Buffer Objects")
