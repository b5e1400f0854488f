#include "extents.h"

#include <string.h>

enum { MAX_PROPERTIES = 64 };
/* Keys whose names differ between the revisions of the Khronos headers. */
enum { MEM_DEVICE_HANDLE_LIST = 0x2051, SEMAPHORE_EXPORT_HANDLE_TYPES = 0x203F };

/* Cases pass sizes that overflow on purpose. */
static size_t multiply_add(size_t a, size_t b, size_t c)
{
    size_t result;
    return __builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result)
               ? SIZE_MAX
               : result;
}

size_t layout_span(struct layout layout)
{
    if (!layout.row || !layout.rows || !layout.slices)
        return 0;
    return multiply_add(layout.slices - 1, layout.slice_pitch,
                        multiply_add(layout.rows - 1, layout.row_pitch, layout.row));
}

static size_t size_at(struct bytes sizes, size_t index)
{
    return bytes_number(sizes, sizeof(size_t), index);
}

struct layout extents_region(cl_mem_object_type type, size_t pixel, struct bytes region,
                             size_t row_pitch, size_t slice_pitch)
{
    const bool layered = type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    struct layout layout = {multiply_add(size_at(region, 0), pixel, 0),
                            layered ? 1 : size_at(region, 1), size_at(region, layered ? 1 : 2),
                            row_pitch, slice_pitch};
    if (!row_pitch)
        layout.row_pitch = layout.row;
    if (!slice_pitch)
        layout.slice_pitch = multiply_add(layout.row_pitch, layout.rows, 0);
    return layout;
}

static size_t channel_count(cl_channel_order order)
{
    switch (order) {
    case CL_R:
    case CL_A:
    case CL_INTENSITY:
    case CL_LUMINANCE:
    case CL_DEPTH:
        return 1;
    case CL_RG:
    case CL_RA:
    case CL_Rx:
        return 2;
    case CL_RGB:
    case CL_RGx:
    case CL_sRGB:
        return 3;
    default:
        return 4;
    }
}

size_t extents_format_size(cl_image_format format)
{
    const size_t channels = channel_count(format.image_channel_order);
    switch (format.image_channel_data_type) {
    case CL_SNORM_INT8:
    case CL_UNORM_INT8:
    case CL_SIGNED_INT8:
    case CL_UNSIGNED_INT8:
        return channels;
    case CL_SNORM_INT16:
    case CL_UNORM_INT16:
    case CL_SIGNED_INT16:
    case CL_UNSIGNED_INT16:
    case CL_HALF_FLOAT:
        return 2 * channels;
    case CL_SIGNED_INT32:
    case CL_UNSIGNED_INT32:
    case CL_FLOAT:
        return 4 * channels;
    case CL_UNORM_SHORT_565:
    case CL_UNORM_SHORT_555:
        return 2;
    case CL_UNORM_INT_101010:
    case CL_UNORM_INT_101010_2:
        return 4;
    default:
        return 0;
    }
}

size_t extents_pixel_size(const struct call *call)
{
    const struct bytes format = call->data[call_find(call, KIND_FORMAT)];
    return extents_format_size((cl_image_format){bytes_number(format, sizeof(cl_uint), 0),
                                                 bytes_number(format, sizeof(cl_uint), 1)});
}

static cl_image_desc shape_of(const struct call *call)
{
    const uint64_t *sizes = call->words + call_find(call, KIND_FORMAT) + 1;
    if (call->function == CALL_clCreateImage2D)
        return (cl_image_desc){CL_MEM_OBJECT_IMAGE2D, sizes[0], sizes[1],
                               .image_row_pitch = sizes[2]};
    if (call->function == CALL_clCreateImage3D)
        return (cl_image_desc){
            CL_MEM_OBJECT_IMAGE3D,        sizes[0], sizes[1], sizes[2], .image_row_pitch = sizes[3],
            .image_slice_pitch = sizes[4]};
    const struct bytes given = call->data[call_find(call, KIND_SHAPE)];
    cl_image_desc shape = {0};
    if (given.length == sizeof shape)
        memcpy(&shape, given.start, sizeof shape);
    return shape;
}

cl_mem_object_type extents_image_type(const struct call *call)
{
    return shape_of(call).image_type;
}

/* The specification counts the padding after the last row and slice too. */
static size_t new_image_bytes(const struct call *call)
{
    const cl_image_desc shape = shape_of(call);
    const cl_mem_object_type type = shape.image_type;
    size_t size[] = {shape.image_width, 1, 1};
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        size[1] = shape.image_array_size;
    else if (type != CL_MEM_OBJECT_IMAGE1D && type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
        size[1] = shape.image_height;
    if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY || type == CL_MEM_OBJECT_IMAGE3D)
        size[2] = type == CL_MEM_OBJECT_IMAGE3D ? shape.image_depth : shape.image_array_size;
    const struct layout layout =
        extents_region(type, extents_pixel_size(call), (struct bytes){size, sizeof size},
                       shape.image_row_pitch, shape.image_slice_pitch);
    return multiply_add(layout.slices, layout.slice_pitch, 0);
}

/* The host's origin and the region come before four pitches, of which the host's are last. */
static size_t rect_bytes(const struct call *call, int index)
{
    const struct bytes origin = call->data[index - 6];
    const struct layout layout = extents_region(CL_MEM_OBJECT_BUFFER, 1, call->data[index - 5],
                                                call->words[index - 2], call->words[index - 1]);
    const size_t in_slice = multiply_add(size_at(origin, 1), layout.row_pitch, size_at(origin, 0));
    return multiply_add(1, multiply_add(size_at(origin, 2), layout.slice_pitch, in_slice),
                        layout_span(layout));
}

bool extents_lists_devices(uint64_t key)
{
    return key == MEM_DEVICE_HANDLE_LIST || key == CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR;
}

static size_t property_count(const void *list, size_t size, bool is_partition)
{
    const struct bytes all = {list, MAX_PROPERTIES * size};
    const bool counts = is_partition && bytes_number(all, size, 0) == CL_DEVICE_PARTITION_BY_COUNTS;
    size_t count = 0;
    for (uint64_t key; (key = bytes_number(all, size, count)); count++) {
        const bool has_list = extents_lists_devices(key) || key == SEMAPHORE_EXPORT_HANDLE_TYPES;
        count += !counts;
        while (has_list && bytes_number(all, size, count))
            count++;
    }
    return count + 1 + counts;
}

size_t extents_count(const struct call *call, int index)
{
    while (index && call_kind(call, index) != KIND_UINT)
        index--;
    return call->words[index];
}

static size_t element_count(const struct call *call, int index, struct extent_context context)
{
    const struct kind_info *info = &kinds[call_kind(call, index)];
    const void *pointer = pointer_of(call->words[index]);
    switch (info->extent) {
    case EXTENT_ONE:
        return 1;
    case EXTENT_PREVIOUS:
        return call->words[index - 1];
    case EXTENT_NEXT:
        return call->words[index + 1];
    case EXTENT_AFTER_NEXT:
        return call->words[index + 2];
    case EXTENT_COUNTED:
        return extents_count(call, index);
    case EXTENT_DIMENSIONS:
        return extents_count(call, index) < 3 ? extents_count(call, index) : 3;
    case EXTENT_TEXT:
        return strlen(pointer);
    case EXTENT_PAIRS:
    case EXTENT_PARTITION:
        return property_count(pointer, info->element, info->extent == EXTENT_PARTITION);
    case EXTENT_COLOR:
        return sizeof(cl_float4);
    case EXTENT_RECT:
        return rect_bytes(call, index);
    case EXTENT_REGION:
        return layout_span(extents_region(context.image_type, context.pixel, call->data[index - 3],
                                          call->words[index - 2], call->words[index - 1]));
    case EXTENT_NEW_IMAGE:
        return new_image_bytes(call);
    case EXTENT_MAPPED:
        return context.mapped;
    default:
        return 0;
    }
}

size_t extent_of_argument(const struct call *call, int index, struct extent_context context)
{
    if (!call->words[index])
        return 0;
    return multiply_add(element_count(call, index, context), kinds[call_kind(call, index)].element,
                        0);
}
