/* A driver copies each kind of command by code of its own when it remaps a command buffer. The copy
 * must do what the original would have done. */
#include "utests/lib/pocl_commands.h"
#include "utests/lib/tracked_command.h"

enum { BYTES = 4096 };

static const struct recordable {
    const char *name;
    cl_command_type type;
    enum ocl_side_kind from, to;
    const char *pocl_extension;
} commands[] = {
#define COMMAND(name, type, from, to, extension)                                                   \
    {                                                                                              \
        name, CL_COMMAND_##type, OCL_##from##_SIDE, OCL_##to##_SIDE, extension                     \
    }
    COMMAND("copy_buffer", COPY_BUFFER, BUFFER, BUFFER, NULL),
    COMMAND("copy_rect", COPY_BUFFER_RECT, BUFFER, BUFFER, NULL),
    COMMAND("fill_buffer", FILL_BUFFER, PATTERN, BUFFER, NULL),
    COMMAND("copy_image", COPY_IMAGE, IMAGE, IMAGE, NULL),
    COMMAND("fill_image", FILL_IMAGE, PATTERN, IMAGE, NULL),
    COMMAND("image_to_buffer", COPY_IMAGE_TO_BUFFER, IMAGE, BUFFER, NULL),
    COMMAND("buffer_to_image", COPY_BUFFER_TO_IMAGE, BUFFER, IMAGE, NULL),
    COMMAND("svm_copy", SVM_MEMCPY, SVM, SVM, NULL),
    COMMAND("svm_from_host", SVM_MEMCPY, HOST, SVM, NULL),
    COMMAND("svm_to_host", SVM_MEMCPY, SVM, HOST, NULL),
    COMMAND("svm_fill", SVM_MEMFILL, PATTERN, SVM, NULL),
    COMMAND("svm_copy_rect", COPY_BUFFER_RECT, SVM, SVM, OCL_POCL_RECORDED_SVM),
    COMMAND("read_buffer", READ_BUFFER, BUFFER, HOST, OCL_POCL_RECORDED_HOST),
    COMMAND("write_buffer", WRITE_BUFFER, HOST, BUFFER, OCL_POCL_RECORDED_HOST),
    COMMAND("read_rect", READ_BUFFER_RECT, BUFFER, HOST, OCL_POCL_RECORDED_HOST),
    COMMAND("write_rect", WRITE_BUFFER_RECT, HOST, BUFFER, OCL_POCL_RECORDED_HOST),
    COMMAND("read_image", READ_IMAGE, IMAGE, HOST, OCL_POCL_RECORDED_HOST),
    COMMAND("write_image", WRITE_IMAGE, HOST, IMAGE, OCL_POCL_RECORDED_HOST),
};

/* Records for another queue, and runs the copy that is remapped to `on`. */
static cl_int enqueue_remapped(struct ocl_command *command, cl_command_queue on, cl_uint waits,
                               const cl_event *wait_list, cl_event *event)
{
    const struct recordable *row = ocl_axis_row("command");
    cl_command_buffer_khr original = ocl_new_command_buffer(ocl_new_queue(ctx, 0), 0), copy;

    OCL_CALL((row->pocl_extension ? ocl_record_by_pocl : ocl_record), command, OCL_INTO(original));
    OCL_CALL2(OCL_EXT(clRemapCommandBufferKHR), copy, ocl_finalize(original), CL_FALSE, 1, &on, 0,
              NULL, NULL);
    copy = OCL_OWN(copy, OCL_EXT(clReleaseCommandBufferKHR));
    return OCL_EXT(clEnqueueCommandBufferKHR)(0, NULL, copy, waits, wait_list, event);
}

/* The sides differ in every number, so that arguments which change places show. */
static struct ocl_place new_place(enum ocl_side_kind side, bool is_rectangle, size_t shift)
{
    if (side == OCL_IMAGE_SIDE)
        return (struct ocl_place){OCL_TRACK(ocl_image_types[OCL_IMAGE_2D].plain, CL_MEM_READ_WRITE,
                                            ocl_pixel_format(CL_RGBA, CL_UNSIGNED_INT8),
                                            .size = {23, 11}),
                                  .origin = {3 + shift, 1 + shift}};

    const struct ocl_memory *memory = ocl_track_buffer(side == OCL_HOST_SIDE  ? &ocl_host_kind
                                                       : side == OCL_SVM_SIDE ? ocl_svm_kinds
                                                                              : ocl_buffer_kinds,
                                                       BYTES);
    if (is_rectangle)
        return (struct ocl_place){memory, {1 + shift, 2 + shift, shift}, 16 << shift, 160 << shift};
    return (struct ocl_place){memory, .origin = {16 << shift}};
}

static void command_buffer_remap(void)
{
    static const struct ocl_way way = {"remapped", .with_event = true, .enqueue = enqueue_remapped};
    const struct recordable *row = ocl_axis_row("command");
    const bool is_rectangle = strstr(row->name, "rect");
    const bool has_rows = is_rectangle || row->from == OCL_IMAGE_SIDE || row->to == OCL_IMAGE_SIDE;

    ocl_require_extension(OCL_MULTI_DEVICE);
    ocl_require_command_buffers(
        row->from == OCL_SVM_SIDE || row->to == OCL_SVM_SIDE ? OCL_WITH_SVM_COMMANDS : 0);
    if (row->pocl_extension)
        ocl_require_extension(row->pocl_extension);
    if (!(OCL_QUERY(clGetPlatformInfo, platform, CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR) &
          CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR))
        ocl_skip("needs a platform with remapping of command buffers");

    const struct ocl_place to = new_place(row->to, is_rectangle, 1);
    const struct ocl_box box = {
        OCL_XYZ(to.origin), {12, has_rows ? 3 : 1, is_rectangle ? 2 : 1}, &way, 0};
    if (row->from == OCL_PATTERN_SIDE)
        ocl_fill(to.memory, &box, ocl_random_bytes(sizeof(cl_uint)), sizeof(cl_uint));
    else
        OCL_SEND_TRACKED(&way, row->type, .from = new_place(row->from, is_rectangle, 0), .to = to,
                         .region = OCL_XYZ(box.region));
}

OCL_CASE(command_buffer_remap, "Runs each kind of command from a remapped command buffer.")
{
    OCL_AXIS(command, commands)
        OCL_UTEST("{command}");
}

OCL_CLAUSE("Remapping Command-Buffers")
OCL_COVERS(OCL_MULTI_DEVICE)
