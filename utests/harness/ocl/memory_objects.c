#include "memory_objects.h"

#include "die.h"
#include "host_memory.h"
#include "owned.h"
#include "utests/utest_helper.h"

/* Small enough to stay in the cache while a large object is poisoned piece by piece. */
enum { POISON_PIECE_BYTES = 1 << 20 };

struct output {
    cl_mem object;
    void *host;
    size_t bytes;
    bool freeable;
};

/* A buffer is one row of bytes. */
struct extent {
    bool is_image;
    size_t element, region[3], bytes;
};

static const size_t origin[3];
static struct output *outputs;
static size_t output_count;
static struct mapping {
    cl_mem object;
    void *pointer;
} mappings[MAX_BUFFER_N];

size_t ocl_image_number(cl_mem image, cl_image_info query)
{
    size_t size = 0;
    OCL_CALL(clGetImageInfo, image, query, sizeof size, &size, NULL);
    return size;
}

static struct extent extent_of(cl_mem object)
{
    cl_mem_object_type type = 0;
    OCL_CALL(clGetMemObjectInfo, object, CL_MEM_TYPE, sizeof type, &type, NULL);
    struct extent extent = {type != CL_MEM_OBJECT_BUFFER, 1, {1, 1, 1}, 0};
    size_t *region = extent.region;
    if (extent.is_image) {
        extent.element = ocl_image_number(object, CL_IMAGE_ELEMENT_SIZE);
        region[0] = ocl_image_number(object, CL_IMAGE_WIDTH);
    } else {
        OCL_CALL(clGetMemObjectInfo, object, CL_MEM_SIZE, sizeof region[0], region, NULL);
    }
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        region[1] = ocl_image_number(object, CL_IMAGE_ARRAY_SIZE);
    else if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        region[2] = ocl_image_number(object, CL_IMAGE_ARRAY_SIZE);
    else if (type == CL_MEM_OBJECT_IMAGE3D)
        region[2] = ocl_image_number(object, CL_IMAGE_DEPTH);
    if (type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
        type == CL_MEM_OBJECT_IMAGE3D)
        region[1] = ocl_image_number(object, CL_IMAGE_HEIGHT);
    extent.bytes = extent.element * region[0] * region[1] * region[2];
    return extent;
}

static void *poisoned_memory(size_t bytes)
{
    return memset(ocl_alloc(bytes), OCL_POISON, bytes);
}

/* By plain writes: a fill or a kernel could be the very thing that the driver skips. */
static void poison_object(cl_mem object)
{
    const struct extent extent = extent_of(object);
    const size_t piece = extent.is_image ? extent.bytes : ocl_min(extent.bytes, POISON_PIECE_BYTES);
    void *poison = poisoned_memory(piece);
    if (extent.is_image)
        OCL_WRITE_IMAGE(object, origin, extent.region, poison);
    for (size_t at = 0; !extent.is_image && at < extent.bytes; at += piece)
        OCL_CALL(clEnqueueWriteBuffer, queue, object, CL_FALSE, at,
                 ocl_min(piece, extent.bytes - at), poison, 0, NULL, NULL);
    OCL_FINISH();
    ocl_free(poison);
}

void memory_objects_poison_outputs(void)
{
    /* The case may have released an output since. */
    for (const struct output *output = outputs; output < outputs + output_count; output++)
        if (owned_holds(output->object))
            poison_object(output->object);
        else if (output->host && (!output->freeable || host_memory_owns(output->host)))
            memset(output->host, OCL_POISON, output->bytes);
}

cl_mem ocl_output(cl_mem object)
{
    poison_object(object);
    if (!ocl_iterations())
        APPEND(outputs, output_count, (struct output){.object = object});
    return object;
}

cl_mem ocl_output_buffer(size_t bytes)
{
    cl_mem buffer;
    OCL_CREATE_BUFFER(buffer, CL_MEM_READ_WRITE, bytes, NULL);
    return ocl_output(buffer);
}

void *ocl_output_memory(void *memory, size_t bytes)
{
    if (!ocl_iterations())
        APPEND(
            outputs, output_count,
            (struct output){.host = memory, .bytes = bytes, .freeable = host_memory_owns(memory)});
    return memset(memory, OCL_POISON, bytes);
}

void *ocl_output_host(size_t bytes)
{
    return ocl_output_memory(ocl_alloc(bytes), bytes);
}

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

void *ocl_read(cl_mem object)
{
    const struct extent extent = extent_of(object);
    void *copy = poisoned_memory(extent.bytes);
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
    const struct extent extent = extent_of(buf[index]);
    const cl_map_flags flags = CL_MAP_READ | CL_MAP_WRITE;
    size_t row_pitch, slice_pitch;
    if (extent.is_image)
        OCL_CALL2(clEnqueueMapImage, buf_data[index], queue, buf[index], CL_TRUE, flags, origin,
                  extent.region, &row_pitch, &slice_pitch, 0, NULL, NULL);
    else
        OCL_CALL2(clEnqueueMapBuffer, buf_data[index], queue, buf[index], CL_TRUE, flags, 0,
                  extent.bytes, 0, NULL, NULL);
    mappings[index] = (struct mapping){buf[index], buf_data[index]};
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
        if (owned_holds(mappings[i].object) && owned_holds(queue))
            clEnqueueUnmapMemObject(queue, mappings[i].object, mappings[i].pointer, 0, NULL, NULL);
        buf[i] = NULL;
        buf_data[i] = NULL;
        mappings[i] = (struct mapping){0};
    }
}

void memory_objects_end_case(void)
{
    memory_objects_clear_slots();
    output_count = 0;
}
