/* Small faults in images and samplers, each for one type, format, origin or pitch. */
#include "commands.h"

FAULT(image_creation_ignores_slice_pitch);
FAULT(image_read_ignores_row_pitch);    /* of 3D images */
FAULT(image_write_ignores_slice_pitch); /* of 2D arrays */
FAULT(image_copy_ignores_target_layer); /* of 1D arrays */
FAULT(image_to_buffer_aligns_offset);
FAULT(buffer_to_image_ignores_z);
FAULT(image_fill_swaps_green_and_blue); /* of 16-bit signed integers */
FAULT(image_fill_is_dark); /* by 1 part in 128, of 8-bit unsigned normalized channels */
FAULT(layers_are_packed);  /* in reads of 1D arrays */
FAULT(image_map_ignores_x);
FAULT(mirrored_sampler_repeats);
FAULT(linear_clamp_has_no_border);
FAULT(no_image_formats);

static cl_icd_dispatch real;

static bool has_type(cl_mem image, cl_mem_object_type type)
{
    cl_mem_object_type actual = 0;
    real.clGetMemObjectInfo(image, CL_MEM_TYPE, sizeof actual, &actual, NULL);
    return actual == type;
}

static cl_mem create(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                     const cl_image_desc *description, void *host, cl_int *status)
{
    cl_image_desc tight = *description;
    if (tight.image_type == CL_MEM_OBJECT_IMAGE3D)
        tight.image_slice_pitch = 0;
    return real.clCreateImage(context, flags, format, &tight, host, status);
}

static cl_int read_image(IMAGE_PARAMETERS(void *))
{
    if (image_read_ignores_row_pitch.on && has_type(image, CL_MEM_OBJECT_IMAGE3D))
        row = slice = 0;
    if (layers_are_packed.on && has_type(image, CL_MEM_OBJECT_IMAGE1D_ARRAY))
        row = slice = 0;
    return real.clEnqueueReadImage(IMAGE_TRANSFER);
}

static cl_int write_image(IMAGE_PARAMETERS(const void *))
{
    if (image_write_ignores_slice_pitch.on && has_type(image, CL_MEM_OBJECT_IMAGE2D_ARRAY))
        slice = 0;
    return real.clEnqueueWriteImage(IMAGE_TRANSFER);
}

static cl_int copy_image(COPY_IMAGE_PARAMETERS)
{
    const size_t first_layer[3] = {to_at[0], 0, 0};
    if (image_copy_ignores_target_layer.on && from != to &&
        has_type(to, CL_MEM_OBJECT_IMAGE1D_ARRAY))
        to_at = first_layer;
    return real.clEnqueueCopyImage(COPY_IMAGE);
}

static cl_int image_to_buffer(IMAGE_TO_BUFFER_PARAMETERS)
{
    if (image_to_buffer_aligns_offset.on)
        to_at -= to_at % 4;
    return real.clEnqueueCopyImageToBuffer(IMAGE_TO_BUFFER);
}

static cl_int buffer_to_image(BUFFER_TO_IMAGE_PARAMETERS)
{
    const size_t first_slice[3] = {to_at[0], to_at[1], 0};
    if (buffer_to_image_ignores_z.on && has_type(to, CL_MEM_OBJECT_IMAGE3D))
        to_at = first_slice;
    return real.clEnqueueCopyBufferToImage(BUFFER_TO_IMAGE);
}

static cl_int fill_image(FILL_IMAGE_PARAMETERS)
{
    const cl_int *channels = color;
    const cl_int4 swapped = {{channels[0], channels[2], channels[1], channels[3]}};
    cl_float4 dark;
    cl_image_format format = {0};
    real.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    if (image_fill_swaps_green_and_blue.on && format.image_channel_data_type == CL_SIGNED_INT16)
        color = &swapped;
    if (image_fill_is_dark.on && format.image_channel_data_type == CL_UNORM_INT8) {
        for (int i = 0; i < 4; i++)
            dark.s[i] = ((const float *)color)[i] * 127 / 128;
        color = &dark;
    }
    return real.clEnqueueFillImage(FILL_IMAGE);
}

static void *map_image(MAP_IMAGE_PARAMETERS)
{
    const size_t row_start[3] = {0, at[1], at[2]};
    if (image_map_ignores_x.on && at[1] > 0)
        at = row_start;
    return real.clEnqueueMapImage(MAP_IMAGE);
}

static cl_sampler create_sampler(cl_context context, cl_bool normalized,
                                 cl_addressing_mode addressing, cl_filter_mode filter,
                                 cl_int *status)
{
    if (mirrored_sampler_repeats.on && addressing == CL_ADDRESS_MIRRORED_REPEAT)
        addressing = CL_ADDRESS_REPEAT;
    if (linear_clamp_has_no_border.on && addressing == CL_ADDRESS_CLAMP &&
        filter == CL_FILTER_LINEAR)
        addressing = CL_ADDRESS_CLAMP_TO_EDGE;
    return real.clCreateSampler(context, normalized, addressing, filter, status);
}

static cl_int list_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                           cl_uint capacity, cl_image_format *formats, cl_uint *count)
{
    const cl_int status =
        real.clGetSupportedImageFormats(context, flags, type, capacity, formats, count);
    if (count)
        *count = 0;
    return status;
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    if (image_creation_ignores_slice_pitch.on)
        table->clCreateImage = create;
    if (image_fill_swaps_green_and_blue.on || image_fill_is_dark.on)
        table->clEnqueueFillImage = fill_image;
    if (no_image_formats.on)
        table->clGetSupportedImageFormats = list_formats;
    table->clEnqueueReadImage = read_image;
    table->clEnqueueWriteImage = write_image;
    table->clEnqueueCopyImage = copy_image;
    table->clEnqueueCopyImageToBuffer = image_to_buffer;
    table->clEnqueueCopyBufferToImage = buffer_to_image;
    table->clEnqueueMapImage = map_image;
    table->clCreateSampler = create_sampler;
}
