/* Moves a whole RGBA8 image, in 2D and in 3D: from and to the host, another image and a buffer. */
#include "utests/lib/transfer.h"

enum { PIXEL_BYTES = 4 };
static const size_t origin[3] = {0};

struct size {
    const char *params;
    cl_mem_object_type type;
    bool slow;
};

static cl_mem new_image(cl_mem_object_type type, const size_t region[3])
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc description = {type, region[0], region[1], .image_depth = region[2]};
    cl_mem image;

    ocl_require_format(CL_MEM_READ_ONLY, type, format);
    OCL_CREATE_IMAGE(image, CL_MEM_READ_ONLY, &format, &description, NULL);
    return image;
}

enum command { WRITE, READ, COPY, TO_BUFFER };
static const char *const commands[] = {"write", "read", "copy", "to_buffer"};
enum { IMAGE, BUFFER, SECOND_IMAGE };

static void move(enum command command, const size_t region[3], void *host)
{
    if (command == WRITE)
        OCL_WRITE_IMAGE(buf[IMAGE], origin, region, host);
    else if (command == READ)
        OCL_READ_IMAGE(buf[IMAGE], origin, region, host);
    else if (command == COPY)
        OCL_CALL(clEnqueueCopyImage, queue, buf[IMAGE], buf[SECOND_IMAGE], origin, origin, region,
                 0, NULL, NULL);
    else
        OCL_CALL(clEnqueueCopyImageToBuffer, queue, buf[IMAGE], buf[BUFFER], origin, region, 0, 0,
                 NULL, NULL);
}

static void transfer_image(void)
{
    const enum command command = ocl_axis_value("command");
    const struct size *size = ocl_data();
    const bool is_3d = size->type == CL_MEM_OBJECT_IMAGE3D;
    const size_t width = ocl_param("width"), height = ocl_param("height");
    const size_t depth = is_3d ? ocl_param("depth") : 1, region[3] = {width, height, depth};
    const struct ocl_rows rows = {width * PIXEL_BYTES, height * depth, width * PIXEL_BYTES};
    const size_t bytes = rows.bytes * rows.count;
    const void *tile = ocl_random_bytes(OCL_TILE_BYTES);
    void *host = NULL;

    ocl_require_images();
    ocl_require_image_size(width, height, is_3d ? depth : 0);
    ocl_require_memory(bytes, 2.0 * bytes);
    buf[IMAGE] = new_image(size->type, region);
    if (command == WRITE) {
        host = ocl_pattern_memory(tile, bytes);
        ocl_output(buf[IMAGE]);
    } else {
        buf[BUFFER] = ocl_pattern_buffer(tile, bytes);
        OCL_CALL(clEnqueueCopyBufferToImage, queue, buf[BUFFER], buf[IMAGE], 0, origin, region, 0,
                 NULL, NULL);
    }
    if (command == READ) {
        host = ocl_output_host(bytes);
    } else if (command == COPY) {
        OCL_CALL(clReleaseMemObject, buf[BUFFER]);
        buf[SECOND_IMAGE] = ocl_output(new_image(size->type, region));
    } else if (command == TO_BUFFER) {
        ocl_output(buf[BUFFER]);
    }

    OCL_MEASURE(.bytes = bytes, .counts = ocl_transfer_counts(bytes)) {
        move(command, region, host);
    }

    /* A copy on the device shows that the written pixels got there. */
    if (command == WRITE) {
        buf[BUFFER] = ocl_output_buffer(bytes);
        move(TO_BUFFER, region, NULL);
    }
    if (command == READ)
        ocl_assert_pattern_memory(host, tile, rows);
    else if (command == COPY)
        ocl_assert_pattern_image(buf[SECOND_IMAGE], tile, rows.pitch);
    else
        ocl_assert_pattern_buffer(buf[BUFFER], tile, rows);
}

/* 4 KiB, 16 MiB and 256 MiB. */
static const struct size sizes[] = {
    {"width=32 height=32", CL_MEM_OBJECT_IMAGE2D, true},
    {"width=16 height=8 depth=8", CL_MEM_OBJECT_IMAGE3D, true},
    {"width=2048 height=2048", CL_MEM_OBJECT_IMAGE2D, false},
    {"width=256 height=128 depth=128", CL_MEM_OBJECT_IMAGE3D, false},
    {"width=8192 height=8192", CL_MEM_OBJECT_IMAGE2D, true},
    {"width=512 height=512 depth=256", CL_MEM_OBJECT_IMAGE3D, true},
};

OCL_CASE(transfer_image, "Writes, reads and copies 2D and 3D images, and copies them to a buffer.")
{
    for (const struct size *size = sizes; size < sizes + OCL_COUNT(sizes); size++)
        OCL_AXIS_NAMES(command, commands)
            OCL_BENCHMARK(size->type == CL_MEM_OBJECT_IMAGE3D ? "{command}_{width}x{height}x{depth}"
                                                              : "{command}_{width}x{height}",
                          .params = size->params, .data = size, .slow = size->slow,
                          .unranked = true);
}
