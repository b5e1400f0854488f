#include "memory_objects.h"

#include "extent.h"
#include "outputs.h"
#include "owned.h"
#include "utests/utest_helper.h"

static const size_t origin[3];
static struct mapping {
    cl_mem object;
    uint64_t serial;
    void *pointer;
} mappings[MAX_BUFFER_N];

cl_mem ocl_input_buffer(const void *contents, size_t bytes)
{
    cl_mem buffer;
    OCL_CREATE_BUFFER(buffer, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, (void *)contents);
    return buffer;
}

cl_mem ocl_image_2d(cl_mem_flags flags, cl_image_format format, size_t width, size_t height,
                    const void *pixels)
{
    ocl_require_format(flags, CL_MEM_OBJECT_IMAGE2D, format);
    ocl_require_image_size(width, height, 0);
    const cl_image_desc description = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height};
    if (pixels && !(flags & CL_MEM_USE_HOST_PTR))
        flags |= CL_MEM_COPY_HOST_PTR;
    cl_mem image;
    OCL_CREATE_IMAGE(image, flags, &format, &description, (void *)pixels);
    return image;
}

/* What the case may see of an object, which leaves out an output's guard. */
static struct extent visible_extent(cl_mem object)
{
    struct extent extent = extent_of(object);
    if (!extent.is_image)
        extent.region[0] = extent.bytes -= outputs_check_guard(object);
    return extent;
}

void *ocl_read(cl_mem object)
{
    const struct extent extent = visible_extent(object);
    void *copy = memset(ocl_alloc(extent.bytes), OCL_POISON, extent.bytes);
    if (extent.is_image)
        OCL_READ_IMAGE(object, origin, extent.region, copy);
    else
        OCL_CALL(clEnqueueReadBuffer, queue, object, CL_TRUE, 0, extent.bytes, copy, 0, NULL, NULL);
    return copy;
}

static void check_index(int index)
{
    if (index < 0 || index >= MAX_BUFFER_N || !buf[index])
        ocl_fail("buf[%d] holds no buffer or image", index);
}

void ocl_map(int index)
{
    check_index(index);
    const struct extent extent = visible_extent(buf[index]);
    const cl_map_flags flags = CL_MAP_READ | CL_MAP_WRITE;
    size_t row_pitch, slice_pitch;
    if (extent.is_image)
        OCL_CALL2(clEnqueueMapImage, buf_data[index], queue, buf[index], CL_TRUE, flags, origin,
                  extent.region, &row_pitch, &slice_pitch, 0, NULL, NULL);
    else
        OCL_CALL2(clEnqueueMapBuffer, buf_data[index], queue, buf[index], CL_TRUE, flags, 0,
                  extent.bytes, 0, NULL, NULL);
    mappings[index] = (struct mapping){buf[index], owned_serial(buf[index]), buf_data[index]};
}

void ocl_unmap(int index)
{
    /* Beignet's cases unmap slots that they never filled. */
    if (index >= 0 && index < MAX_BUFFER_N && !buf[index])
        return;
    check_index(index);
    void *pointer = buf_data[index];
    buf_data[index] = NULL;
    mappings[index] = (struct mapping){0};
    if (pointer)
        OCL_CALL(clEnqueueUnmapMemObject, queue, buf[index], pointer, 0, NULL, NULL);
}

void memory_objects_clear_slots(void)
{
    for (int i = 0; i < MAX_BUFFER_N; i++) {
        if (mappings[i].serial && owned_serial(mappings[i].object) == mappings[i].serial &&
            owned_serial(queue))
            clEnqueueUnmapMemObject(queue, mappings[i].object, mappings[i].pointer, 0, NULL, NULL);
        buf[i] = NULL;
        buf_data[i] = NULL;
        mappings[i] = (struct mapping){0};
    }
}
