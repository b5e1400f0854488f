/* In host memory the layers of a 1D image array lie a slice pitch apart, not a row pitch. The
 * other cases keep the two equal. */
#include "../buffer/pitched.h"
#include "../buffer/tracked_buffer.h"

enum { WIDTH = 7, LAYERS = 4, PIXEL = 4, ROW = WIDTH * PIXEL };
enum { ROW_PITCH = ROW + PIXEL, SLICE_PITCH = ROW_PITCH * (LAYERS + 1) };

static const size_t origin[3] = {0}, region[3] = {WIDTH, LAYERS, 1}, extent[3] = {ROW, LAYERS, 1};

static cl_mem create_array(cl_mem_flags flags, size_t row_pitch, size_t slice_pitch, void *pixels)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc description = {.image_type = CL_MEM_OBJECT_IMAGE1D_ARRAY,
                                       .image_width = WIDTH,
                                       .image_array_size = LAYERS,
                                       .image_row_pitch = row_pitch,
                                       .image_slice_pitch = slice_pitch};
    cl_mem image;

    ocl_require_format(CL_MEM_READ_WRITE, description.image_type, format);
    OCL_CREATE_IMAGE(image, flags, &format, &description, pixels);
    return image;
}

static void assert_layers(cl_mem image, uint8_t *spread)
{
    uint8_t actual[ROW * LAYERS] = {0}, expected[ROW * LAYERS];

    pitched_copy(pitched_memory(expected, 0, 0, extent),
                 pitched_memory(spread, SLICE_PITCH, 0, extent), extent);
    OCL_READ_IMAGE(image, origin, region, actual);
    OCL_ASSERT_BYTES(actual, expected, sizeof actual);
}

static void create_from_spread_layers(void)
{
    const struct tracked_host host = track_host(SLICE_PITCH * LAYERS);

    assert_layers(create_array(ocl_axis(0), ROW_PITCH, SLICE_PITCH, host.actual), host.expected);
}

static void write_spread_layers(void)
{
    cl_mem image = create_array(0, 0, 0, NULL);
    uint8_t *spread = ocl_random_bytes(SLICE_PITCH * LAYERS);

    OCL_CALL(clEnqueueWriteImage, queue, image, CL_TRUE, origin, region, ROW_PITCH, SLICE_PITCH,
             spread, 0, NULL, NULL);
    assert_layers(image, spread);
}

static void read_spread_layers(void)
{
    uint8_t *packed = ocl_random_bytes(ROW * LAYERS);
    cl_mem image = create_array(CL_MEM_COPY_HOST_PTR, 0, 0, packed);
    const struct tracked_host host = track_host(SLICE_PITCH * LAYERS);

    pitched_copy(pitched_memory(host.expected, SLICE_PITCH, 0, extent),
                 pitched_memory(packed, 0, 0, extent), extent);
    OCL_CALL(clEnqueueReadImage, queue, image, CL_TRUE, origin, region, ROW_PITCH, SLICE_PITCH,
             host.actual, 0, NULL, NULL);
    assert_host(&host);
}

OCL_NAMED_CASE(image_layer_pitch, "image_layer_pitch", create_from_spread_layers,
               "A 1D array's layers are a slice pitch apart in host memory.")
{
    OCL_UTEST("create_copy", .axes = {CL_MEM_COPY_HOST_PTR});
    OCL_UTEST("create_use_host", .axes = {CL_MEM_USE_HOST_PTR});
    OCL_UTEST("write", .run = write_spread_layers);
    OCL_UTEST("read", .run = read_spread_layers);
}
