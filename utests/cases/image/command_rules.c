/* Rules that hold for every image command: its event's type, its bounds and host access. */
#include "../buffer/commands.h"
#include "../buffer/submission.h"
#include "tracked_image.h"

#define CLAUSE "Image Objects, the command's errors"

struct request {
    struct tracked_image image;
    size_t origin[3], region[3];
    cl_event *event;
};

static const size_t zero[3] = {0};

static struct tracked_image small_image(const struct image_kind *kind, cl_mem_flags flags)
{
    static const size_t size[3] = {8, 4, 3};
    const struct format format = describe_format(CL_RGBA, CL_UNSIGNED_INT8);

    ocl_require_format(CL_MEM_READ_WRITE, kind->type->id, format.id);
    return track_image(kind, flags, &format, size, NULL);
}

static cl_int read_box(const struct request *r)
{
    return clEnqueueReadImage(queue, r->image.object, CL_TRUE, r->origin, r->region, 0, 0,
                              ocl_alloc(OTHER_SIDE_SIZE), 0, NULL, r->event);
}

static cl_int write_box(const struct request *r)
{
    return clEnqueueWriteImage(queue, r->image.object, CL_TRUE, r->origin, r->region, 0, 0,
                               ocl_alloc_zeroed(OTHER_SIDE_SIZE), 0, NULL, r->event);
}

static cl_int fill_box(const struct request *r)
{
    return clEnqueueFillImage(queue, r->image.object, ocl_alloc_zeroed(sizeof(cl_uint4)), r->origin,
                              r->region, 0, NULL, r->event);
}

static cl_int copy_from(const struct request *r)
{
    return clEnqueueCopyImage(queue, r->image.object, small_image(r->image.kind, 0).object,
                              r->origin, zero, r->region, 0, NULL, r->event);
}

static cl_int copy_to(const struct request *r)
{
    return clEnqueueCopyImage(queue, small_image(r->image.kind, 0).object, r->image.object, zero,
                              r->origin, r->region, 0, NULL, r->event);
}

static cl_int to_buffer(const struct request *r)
{
    return clEnqueueCopyImageToBuffer(queue, r->image.object,
                                      track_buffer(BUFFER_PLAIN, OTHER_SIDE_SIZE).object, r->origin,
                                      r->region, 0, 0, NULL, r->event);
}

static cl_int from_buffer(const struct request *r)
{
    return clEnqueueCopyBufferToImage(queue, track_buffer(BUFFER_PLAIN, OTHER_SIDE_SIZE).object,
                                      r->image.object, 0, r->origin, r->region, 0, NULL, r->event);
}

static cl_int map_box(const struct request *r)
{
    size_t row_pitch, slice_pitch;
    cl_int status;
    void *mapped =
        clEnqueueMapImage(queue, r->image.object, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, r->origin,
                          r->region, &row_pitch, &slice_pitch, 0, NULL, r->event, &status);

    if (status == CL_SUCCESS)
        OCL_CALL(clEnqueueUnmapMemObject, queue, r->image.object, mapped, 0, NULL, NULL);
    return status;
}

static const struct command {
    const char *name;
    cl_int (*enqueue)(const struct request *);
    cl_command_type type;
    cl_mem_flags barred_by; /* the host access flags that forbid it */
} commands[] = {
    {"read", read_box, CL_COMMAND_READ_IMAGE, BARS_READS},
    {"write", write_box, CL_COMMAND_WRITE_IMAGE, BARS_WRITES},
    {"fill", fill_box, CL_COMMAND_FILL_IMAGE, 0},
    {"copy_from", copy_from, CL_COMMAND_COPY_IMAGE, 0},
    {"copy_to", copy_to, CL_COMMAND_COPY_IMAGE, 0},
    {"to_buffer", to_buffer, CL_COMMAND_COPY_IMAGE_TO_BUFFER, 0},
    {"from_buffer", from_buffer, CL_COMMAND_COPY_BUFFER_TO_IMAGE, 0},
    {"map", map_box, CL_COMMAND_MAP_IMAGE, BARS_READS | CL_MEM_HOST_READ_ONLY},
};

/* Drivers have separate paths for arrays, and turn commands on buffer images into buffer commands.
 */
static const struct {
    const char *suffix;
    unsigned types;
} families[] = {
    {"", 1 << IMAGE_1D | 1 << IMAGE_2D | 1 << IMAGE_3D},
    {"_array", 1 << IMAGE_1D_ARRAY | 1 << IMAGE_2D_ARRAY},
    {"_1d_buffer", 1 << IMAGE_1D_BUFFER},
};

static void declare_commands(void)
{
    for (size_t i = 0; i < OCL_COUNT(commands); i++)
        for (size_t j = 0; j < OCL_COUNT(families); j++)
            OCL_UTEST(ocl_format("%s%s", commands[i].name, families[j].suffix),
                      .data = &commands[i], .axes = {families[j].types});
}

static void for_each_type_of_family(void (*check)(const struct command *command, int type))
{
    for (int type = 0; type < IMAGE_TYPES; type++)
        if (ocl_axis(0) & 1 << type)
            check(ocl_data(), type);
}

static struct request valid_request(int kind, cl_mem_flags flags)
{
    return (struct request){small_image(&image_kinds[kind], flags), {3, 0, 0}, {2, 1, 1}, NULL};
}

static void check_event_type(const struct command *command, int type)
{
    struct request request = valid_request(type, 0);

    request.event = ocl_event();
    OCL_CALL(command->enqueue, &request);
    assert_command_type(*request.event, command->type);
}

static void image_event_type(void)
{
    for_each_type_of_family(check_event_type);
}

OCL_CASE(image_event_type, "Each command's event reports that command's type.")
{
    declare_commands();
}

static void assert_refused(const struct command *command, struct request request, int axis,
                           size_t origin, size_t region)
{
    request.origin[axis] = origin;
    request.region[axis] = region;

    const cl_int status = command->enqueue(&request);
    ocl_trying("%zu pixels from %zu on axis %d of %s", region, origin, axis,
               image_text(&request.image));
    OCL_ASSERT_ERROR(status, CL_INVALID_VALUE, CLAUSE);
}

static void check_bounds(const struct command *command, int type)
{
    /* These kinds have spare memory, so a wrongly accepted box does no harm. */
    const int kind = type == IMAGE_1D_BUFFER ? type : IMAGE_TYPES + type;
    const struct request request = valid_request(kind, 0);

    for (int axis = 0; axis < 3; axis++) {
        /* With mipmaps, an origin on an axis that the type lacks is a level, with its own error. */
        if (request.image.size[axis] > 1 || !ocl_has_extension("cl_khr_mipmap_image"))
            assert_refused(command, request, axis, request.image.size[axis], 1);
        assert_refused(command, request, axis, request.image.size[axis] - 1, 2);
    }
}

static void image_bounds(void)
{
    for_each_type_of_family(check_bounds);
}

OCL_CASE(image_bounds, "A box that ends one pixel past the image, on any axis, is refused.")
{
    declare_commands();
}

static void check_host_access(const struct command *command, int type)
{
    static const cl_mem_flags limits[] = {CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY,
                                          CL_MEM_HOST_NO_ACCESS};

    for (size_t i = 0; i < OCL_COUNT(limits); i++) {
        const struct request request = valid_request(type, limits[i]);
        const cl_int status = command->enqueue(&request);

        ocl_trying("%s with flags 0x%x", image_text(&request.image), (unsigned)limits[i]);
        OCL_ASSERT_ERROR(status, command->barred_by & limits[i] ? CL_INVALID_OPERATION : CL_SUCCESS,
                         CLAUSE);
    }
}

static void image_host_access(void)
{
    for_each_type_of_family(check_host_access);
}

OCL_CASE(image_host_access, "Host access flags forbid the commands they name, and no others.")
{
    declare_commands();
}
