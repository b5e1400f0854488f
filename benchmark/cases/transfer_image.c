/* Moves a whole RGBA8 image, in 2D and in 3D: from and to the host, another image and a buffer. */
#include "transfer.h"

enum { PIXEL_BYTES = 4 };
static const size_t origin[3] = {0};

struct job {
    size_t region[3], bytes;
    struct pattern_rows rows;
    const void *tile;
};

static bool is_3d(void)
{
    return ocl_axis(0) == CL_MEM_OBJECT_IMAGE3D;
}

static struct job begin_job(void)
{
    const size_t width = ocl_param("width"), height = ocl_param("height");
    const size_t depth = is_3d() ? ocl_param("depth") : 1, row_bytes = width * PIXEL_BYTES;

    ocl_require_images();
    ocl_require_image_size(width, height, is_3d() ? depth : 0);
    const size_t bytes = row_bytes * height * depth;
    ocl_require_memory(bytes, 2.0 * bytes);
    return (struct job){{width, height, depth},
                        bytes,
                        {row_bytes, height * depth, row_bytes},
                        ocl_random_bytes(TILE_BYTES)};
}

static cl_mem new_image(const struct job *job)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc description = {.image_type = ocl_axis(0),
                                       .image_width = job->region[0],
                                       .image_height = job->region[1],
                                       .image_depth = job->region[2]};
    cl_mem image;

    ocl_require_format(CL_MEM_READ_ONLY, description.image_type, format);
    OCL_CREATE_IMAGE(image, CL_MEM_READ_ONLY, &format, &description, NULL);
    return image;
}

static void buffer_to_image(const struct job *job, cl_mem buffer, cl_mem image)
{
    OCL_CALL(clEnqueueCopyBufferToImage, queue, buffer, image, 0, origin, job->region, 0, NULL,
             NULL);
}

static void image_to_buffer(const struct job *job, cl_mem image, cl_mem buffer)
{
    OCL_CALL(clEnqueueCopyImageToBuffer, queue, image, buffer, origin, job->region, 0, 0, NULL,
             NULL);
}

/* Leaves the pattern in buf[0], a buffer, and in buf[1], an image. */
static void create_inputs(const struct job *job)
{
    buf[1] = new_image(job);
    buf[0] = pattern_buffer(job->tile, job->bytes);
    buffer_to_image(job, buf[0], buf[1]);
}

static void write_image(void)
{
    const struct job job = begin_job();
    const void *host = pattern_host(job.tile, job.bytes);

    buf[1] = ocl_output(new_image(&job));

    OCL_MEASURE(.bytes = job.bytes, .counts = transfer_counts(job.bytes)) {
        OCL_WRITE_IMAGE(buf[1], origin, job.region, host);
    }

    buf[0] = ocl_output_buffer(job.bytes);
    image_to_buffer(&job, buf[1], buf[0]);
    pattern_assert_buffer(buf[0], job.tile, job.rows);
}

static void read_image(void)
{
    const struct job job = begin_job();
    void *host = ocl_output_host(job.bytes);

    create_inputs(&job);

    OCL_MEASURE(.bytes = job.bytes, .counts = transfer_counts(job.bytes)) {
        OCL_READ_IMAGE(buf[1], origin, job.region, host);
    }

    pattern_assert_host(host, job.tile, job.rows);
}

static void copy_image(void)
{
    const struct job job = begin_job();

    create_inputs(&job);
    OCL_CALL(clReleaseMemObject, buf[0]);
    buf[0] = ocl_output(new_image(&job));

    OCL_MEASURE(.bytes = job.bytes, .counts = transfer_counts(job.bytes)) {
        OCL_CALL(clEnqueueCopyImage, queue, buf[1], buf[0], origin, origin, job.region, 0, NULL,
                 NULL);
    }

    pattern_assert_image(buf[0], job.tile, job.rows.pitch);
}

static void to_buffer(void)
{
    const struct job job = begin_job();

    create_inputs(&job);
    ocl_output(buf[0]);

    OCL_MEASURE(.bytes = job.bytes, .counts = transfer_counts(job.bytes)) {
        image_to_buffer(&job, buf[1], buf[0]);
    }

    pattern_assert_buffer(buf[0], job.tile, job.rows);
}

static const struct {
    const char *name;
    void (*run)(void);
} commands[] = {
    {"write", write_image}, {"read", read_image}, {"copy", copy_image}, {"to_buffer", to_buffer}};

/* 4 KiB, 16 MiB and 256 MiB. */
static const struct {
    const char *flat, *solid;
    bool slow;
} sizes[] = {
    {"width=32 height=32", "width=16 height=8 depth=8", true},
    {"width=2048 height=2048", "width=256 height=128 depth=128", false},
    {"width=8192 height=8192", "width=512 height=512 depth=256", true},
};

OCL_NAMED_CASE(transfer_image, "transfer_image", write_image,
               "Writes, reads and copies 2D and 3D images, and copies them to a buffer.")
{
    for (size_t s = 0; s < OCL_COUNT(sizes); s++)
        for (size_t c = 0; c < OCL_COUNT(commands); c++) {
            OCL_BENCHMARK(ocl_format("%s_{width}x{height}", commands[c].name),
                          .params = sizes[s].flat, .axes = {CL_MEM_OBJECT_IMAGE2D},
                          .run = commands[c].run, .slow = sizes[s].slow, .unranked = true);
            OCL_BENCHMARK(ocl_format("%s_{width}x{height}x{depth}", commands[c].name),
                          .params = sizes[s].solid, .axes = {CL_MEM_OBJECT_IMAGE3D},
                          .run = commands[c].run, .slow = sizes[s].slow, .unranked = true);
        }
}
