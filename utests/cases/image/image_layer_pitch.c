/* The layers of a 1D image array in host memory whose row and slice pitch differ. At creation they
 * lie a slice pitch apart. For reads and writes the specification gives the slice pitch in one
 * place and the row pitch in another, so either passes. */
#include "utests/lib/memory.h"

enum { WIDTH = 7, LAYERS = 4, PIXEL = 4, ROW_PITCH = (WIDTH + 1) * PIXEL };
enum { SLICE_PITCH = ROW_PITCH * (LAYERS + 1), HOST_BYTES = SLICE_PITCH * LAYERS };

static const size_t origin[3] = {0}, region[3] = {WIDTH, LAYERS, 1};

static const struct route {
    const char *name;
    cl_mem_flags creation;
    cl_command_type command;
} routes[] = {
    {"create_copy", .creation = CL_MEM_COPY_HOST_PTR},
    {"create_use_host", .creation = CL_MEM_USE_HOST_PTR},
    {"write", .command = CL_COMMAND_WRITE_IMAGE},
    {"read", .command = CL_COMMAND_READ_IMAGE},
};

/* Whether the host memory has the image's layers `pitch` bytes apart, and is otherwise unchanged.
 */
static bool holds_layers(const struct ocl_memory *host, size_t pitch)
{
    void *expected = memcpy(ocl_alloc(HOST_BYTES), host->expected.start, HOST_BYTES);

    ocl_copy_region(ocl_pitched(expected, PIXEL, region, pitch, 0),
                    ocl_pitched(ocl_read(buf[0]), PIXEL, region, 0, 0), region);
    return memcmp(host->host.start, expected, HOST_BYTES) == 0;
}

static void image_layer_pitch(void)
{
    const struct route *route = ocl_axis_row("route");
    const struct ocl_memory *host = ocl_track_host(HOST_BYTES);
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc description = {CL_MEM_OBJECT_IMAGE1D_ARRAY, WIDTH,
                                       .image_array_size = LAYERS,
                                       .image_row_pitch = route->creation ? ROW_PITCH : 0,
                                       .image_slice_pitch = route->creation ? SLICE_PITCH : 0};

    ocl_require_format(CL_MEM_READ_WRITE, description.image_type, format);
    OCL_CREATE_IMAGE(buf[0], route->creation, &format, &description,
                     route->creation ? host->host.start : NULL);
    if (route->command) {
        const struct ocl_side both = {buf[0], host->host.start, {0}, ROW_PITCH, SLICE_PITCH};

        OCL_WRITE_IMAGE(buf[0], origin, region, ocl_random_bytes(WIDTH * LAYERS * PIXEL));
        OCL_SEND(ocl_way(0), route->command, .from = both, .to = both, .region = OCL_XYZ(region));
    }
    OCL_CHECK("layers") {
        const uint8_t *pixels = ocl_read(buf[0]);

        for (size_t layer = 0; route->creation && layer < LAYERS; layer++)
            OCL_ASSERT_BYTES(pixels + layer * WIDTH * PIXEL,
                             host->expected.start + layer * SLICE_PITCH, (size_t)WIDTH * PIXEL);
        OCL_ASSERTM(holds_layers(host, SLICE_PITCH) ||
                        (route->command && holds_layers(host, ROW_PITCH)),
                    "the layers do not lie a slice pitch apart in host memory");
    }
}

OCL_CASE(image_layer_pitch, "A 1D array's layers are a slice pitch apart in host memory.")
{
    OCL_AXIS(route, routes)
        OCL_UTEST("{route}");
}

OCL_CLAUSE("Image Descriptor; Reading, Writing and Copying Image Objects")
