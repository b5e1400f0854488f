/* The layers of a 1D image array in host memory whose row and slice pitch differ. At creation they
 * lie a slice pitch apart. For reads and writes the specification gives the slice pitch in one
 * place and the row pitch in another, so either passes. */
#include "utests/lib/memory.h"

enum { WIDTH = 7, LAYERS = 4, PIXEL = 4, ROW_PITCH = (WIDTH + 1) * PIXEL };
enum { SLICE_PITCH = ROW_PITCH * (LAYERS + 1), HOST_BYTES = SLICE_PITCH * LAYERS };

static const size_t origin[3] = {0}, region[3] = {WIDTH, LAYERS, 1};

static const struct creation {
    const char *name;
    cl_mem_flags flags;
} creations[] = {{"copy", CL_MEM_COPY_HOST_PTR}, {"use_host", CL_MEM_USE_HOST_PTR}};

/* Whether `host` is `before` with the packed pixels' layers put `pitch` bytes apart. */
static bool holds_layers(const void *host, const void *before, void *pixels, size_t pitch)
{
    void *expected = memcpy(ocl_alloc(HOST_BYTES), before, HOST_BYTES);

    ocl_copy_region(ocl_pitched(expected, PIXEL, region, pitch, 0),
                    ocl_pitched(pixels, PIXEL, region, 0, 0), region);
    return memcmp(host, expected, HOST_BYTES) == 0;
}

static void image_layer_pitch(void)
{
    const struct creation *creation = ocl_axis_row("creation");
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc description = {CL_MEM_OBJECT_IMAGE1D_ARRAY, WIDTH,
                                       .image_array_size = LAYERS, .image_row_pitch = ROW_PITCH,
                                       .image_slice_pitch = SLICE_PITCH};
    const struct ocl_memory *host = ocl_track_host(HOST_BYTES);
    const void *spread = host->expected.start;

    ocl_require_format(CL_MEM_READ_WRITE, description.image_type, format);
    OCL_CREATE_IMAGE(buf[0], creation->flags, &format, &description, host->host.start);
    void *pixels = ocl_read(buf[0]);
    OCL_CHECK("layers")
        OCL_ASSERTM(holds_layers(spread, spread, pixels, SLICE_PITCH),
                    "the layers were not taken from a slice pitch apart");
}

static void transfer_layers(void)
{
    const struct ocl_memory *image =
        ocl_track_image(&ocl_image_kinds[OCL_IMAGE_1D_ARRAY], 0,
                        ocl_pixel_format(CL_RGBA, CL_UNSIGNED_INT8), region);
    const struct ocl_memory *host = ocl_track_host(HOST_BYTES);
    const bool read = ocl_axis_value("read");
    void *spread = host->host.start;

    if (read)
        OCL_CALL(clEnqueueReadImage, queue, image->object, CL_TRUE, origin, region, ROW_PITCH,
                 SLICE_PITCH, spread, 0, NULL, NULL);
    else
        OCL_CALL(clEnqueueWriteImage, queue, image->object, CL_TRUE, origin, region, ROW_PITCH,
                 SLICE_PITCH, spread, 0, NULL, NULL);

    void *pixels = read ? image->expected.start : ocl_read(image->object);
    OCL_ASSERTM(holds_layers(spread, host->expected.start, pixels, SLICE_PITCH) ||
                    holds_layers(spread, host->expected.start, pixels, ROW_PITCH),
                "the layers lie neither a slice pitch nor a row pitch apart");
}

OCL_CASE(image_layer_pitch, "A 1D array's layers are a slice pitch apart in host memory.")
{
    OCL_AXIS(creation, creations)
        OCL_UTEST("create_{creation}");
    OCL_AXIS_NUMBERS(read, 0, 1)
        OCL_UTEST(read ? "read" : "write", .run = transfer_layers);
}
