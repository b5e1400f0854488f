/* The commands on buffers and images. The cases of those areas try the bounds and the host access
 * flags of each kind of object. */
#include "utests/lib/misuse_arguments.h"

enum { SIZE = OCL_STATE_BYTES, SPAN = 8 };
enum side { FROM, TO };
static const char *const side_names[] = {"source", "target"};

static bool misuse_of(enum side side, const char *form, cl_int error)
{
    return ocl_misuse(ocl_format(form, side_names[side]), error);
}

/* With room on both sides, so that a command which is wrongly accepted does no harm. */
static void *roomy_bytes(enum side side)
{
    enum { MARGIN = 1 << 15 };
    return memset((char *)ocl_scratch() + MARGIN, side == TO ? OCL_STALE : OCL_FRESH, SIZE);
}

static cl_mem object(enum side side, bool is_image)
{
    if (is_image)
        ocl_require_images();
    if (misuse_of(side, "null_%s", CL_INVALID_MEM_OBJECT))
        return NULL;
    cl_context context =
        misuse_of(side, "foreign_%s", CL_INVALID_CONTEXT) ? ocl_foreign_context() : ctx;
    cl_mem made;
    if (is_image) {
        const cl_image_desc shape = ocl_sample_shape(&ocl_image_types[OCL_IMAGE_2D]);
        OCL_CALL2(clCreateImage, made, context, CL_MEM_USE_HOST_PTR, &OCL_SAMPLE_FORMAT, &shape,
                  roomy_bytes(side));
    } else {
        OCL_CALL2(clCreateBuffer, made, context, CL_MEM_USE_HOST_PTR, SIZE, roomy_bytes(side));
    }
    return side == TO && context == ctx ? ocl_watch_object(made) : made;
}
#define BUFFER(side) object(side, false)
#define IMAGE(side) object(side, true)

/* A legal command gets no more than the bytes that it needs. */
static void *host(enum side side, size_t bytes)
{
    if (ocl_misuse("null_pointer", CL_INVALID_VALUE))
        return NULL;
    void *memory = roomy_bytes(side);
    if (!ocl_is_misuse())
        memory = ocl_guarded_copy(memory, bytes);
    return side == TO ? ocl_watch_host(memory, bytes) : memory;
}

/* Each command spans more than 4 bytes or pixels, so the wrong offset plus the span wraps around.
 */
static size_t offset(enum side side)
{
    return misuse_of(side, "%s_wraps_around", CL_INVALID_VALUE) ? (size_t)-4 : 0;
}

static const size_t *origin(enum side side)
{
    return misuse_of(side, "null_%s_origin", CL_INVALID_VALUE) ? NULL
                                                               : OCL_SIZES(offset(side), 0, 0);
}

static const size_t *host_origin(void)
{
    return OCL_NEEDED_VALUE("host_origin", OCL_SIZES(0, 0, 0));
}

static const size_t *region(size_t depth)
{
    return OCL_NEEDED_VALUE("region", OCL_SIZES(OCL_WRONG("width_0", CL_INVALID_VALUE, SPAN, 0),
                                                OCL_WRONG("height_0", CL_INVALID_VALUE, 2, 0),
                                                OCL_WRONG("depth_0", CL_INVALID_VALUE, depth, 0)));
}

enum { ROW = 2 * SPAN, SLICE = 3 * ROW, RECT_BYTES = SLICE + ROW + SPAN };
enum { IMAGE_BYTES = 4 * SPAN * 2 };

static size_t row_pitch(enum side side)
{
    return misuse_of(side, "short_%s_row", CL_INVALID_VALUE) ? SPAN / 2 : ROW;
}

/* In earlier editions, a slice pitch had to be both short and uneven for the error. */
static size_t slice_pitch(enum side side)
{
    if (misuse_of(side, "short_and_uneven_%s_slice", CL_INVALID_VALUE))
        return ROW + 1;
    if (!ocl_platform_has_version(3, 1))
        return SLICE;
    if (misuse_of(side, "short_%s_slice", CL_INVALID_VALUE))
        return ROW;
    return misuse_of(side, "uneven_%s_slice", CL_INVALID_VALUE) ? SLICE + 1 : SLICE;
}
#define PITCHES(side) row_pitch(side), slice_pitch(side)

/* Both pitches differ, as earlier editions ask for the error only then. The boxes lie apart. */
static void copy_rect_within(void)
{
    OCL_EACH_MISUSE()
    {
        cl_mem buffer = ocl_sample_buffer(ctx, 0);
        const bool differ = ocl_misuse("pitches_differ", CL_INVALID_VALUE);
        OCL_TRY(clEnqueueCopyBufferRect, queue, buffer, buffer, OCL_SIZES(0, 0, 0),
                OCL_SIZES(0, 0, 3), OCL_SIZES(SPAN, 2, 2), differ ? SPAN : ROW,
                differ ? 2 * SPAN : SLICE, ROW, SLICE, 0, NULL, ocl_watched_event());
    }
}

static void unmap(cl_mem mapped, void *pointer)
{
    if (pointer)
        OCL_CALL(clEnqueueUnmapMemObject, queue, mapped, pointer, OCL_NO_EVENTS);
    OCL_FINISH();
}

static void map_buffer(void)
{
    OCL_EACH_MISUSE()
    {
        cl_mem buffer = BUFFER(FROM);
        void *earlier = NULL;
        if (ocl_misuse("overlaps_writing", CL_INVALID_OPERATION))
            OCL_CALL2(clEnqueueMapBuffer, earlier, queue, buffer, CL_TRUE, CL_MAP_WRITE, SPAN - 1,
                      SPAN, OCL_NO_EVENTS);
        unmap(buffer, OCL_TRY_CREATOR(clEnqueueMapBuffer, OCL_THE_QUEUE, buffer, CL_TRUE,
                                      ocl_map_flags(), offset(FROM), SPAN, OCL_THE_EVENTS));
        unmap(buffer, earlier);
    }
}

static void map_image(void)
{
    OCL_EACH_MISUSE()
    {
        cl_mem image = IMAGE(FROM);
        size_t *slice = OCL_ALSO("without_slice_pitch", OCL_SIZES(0), NULL);
        for (int i = 0; i < OCL_IMAGE_TYPES; i++) {
            const struct ocl_image_type *type = &ocl_image_types[i];
            if (type->axes == 3 && (i != OCL_IMAGE_3D || ocl_has_3d_images()) &&
                ocl_misuse(ocl_format("%s_without_slice_pitch", type->name), CL_INVALID_VALUE)) {
                image = ocl_sample_image_of(type, CL_MEM_READ_ONLY);
                slice = NULL;
            }
        }
        void *earlier = NULL;
        if (ocl_misuse("overlaps_writing", CL_INVALID_OPERATION))
            OCL_CALL2(clEnqueueMapImage, earlier, queue, image, CL_TRUE, CL_MAP_WRITE,
                      OCL_SIZES(SPAN - 1, 1, 0), OCL_SIZES(1, 1, 1), OCL_SIZES(0), NULL,
                      OCL_NO_EVENTS);
        unmap(image,
              OCL_TRY_CREATOR(clEnqueueMapImage, OCL_THE_QUEUE, image, CL_TRUE, ocl_map_flags(),
                              origin(FROM), region(1), OCL_NEEDED_VALUE("row_pitch", OCL_SIZES(0)),
                              slice, OCL_THE_EVENTS));
        unmap(image, earlier);
    }
}

static char *mapping_of(cl_mem buffer)
{
    char *pointer;
    OCL_CALL2(clEnqueueMapBuffer, pointer, queue, buffer, CL_TRUE, CL_MAP_READ, 0, SPAN,
              OCL_NO_EVENTS);
    return pointer;
}

/* A mapping survives a refused call, so the right one still works after it. */
static void unmap_buffer(void)
{
    OCL_EACH_MISUSE()
    {
        cl_mem buffer = ocl_sample_buffer(ctx, 0), other = ocl_sample_buffer(ctx, 0);
        char *mapping = mapping_of(buffer), *other_mapping = mapping_of(other), *given = mapping;
        if (ocl_misuse("inside_mapping", CL_INVALID_VALUE))
            given++;
        if (ocl_misuse("mapping_of_another", CL_INVALID_VALUE))
            given = other_mapping;
        if (ocl_misuse("unmapped_before", CL_INVALID_VALUE)) {
            unmap(buffer, mapping);
            mapping = NULL;
        }
        if (!OCL_TRY(clEnqueueUnmapMemObject, OCL_THE_QUEUE_OF_OBJECTS, OCL_A_MEMORY(buffer),
                     OCL_NEEDED_VALUE("pointer", given), OCL_THE_EVENTS))
            unmap(buffer, mapping);
        unmap(other, other_mapping);
    }
}

static void buffers(void)
{
    ocl_errors_of_clause("Reading, Writing and Copying Buffer Objects");
    OCL_CALL_VARIANT(clEnqueueReadBuffer, OCL_THE_QUEUE, BUFFER(FROM), CL_TRUE, offset(FROM), SPAN,
                     host(TO, SPAN), OCL_THE_EVENTS);
    OCL_CALL_VARIANT(clEnqueueWriteBuffer, OCL_THE_QUEUE, BUFFER(TO), CL_TRUE, offset(TO), SPAN,
                     host(FROM, SPAN), OCL_THE_EVENTS);
    OCL_CALL_VARIANT(clEnqueueCopyBuffer, OCL_THE_QUEUE, BUFFER(FROM), BUFFER(TO), offset(FROM),
                     offset(TO), SPAN, OCL_THE_EVENTS);
    OCL_CALL_VARIANT(clEnqueueReadBufferRect, OCL_THE_QUEUE, BUFFER(FROM), CL_TRUE, origin(FROM),
                     host_origin(), region(2), PITCHES(FROM), PITCHES(TO), host(TO, RECT_BYTES),
                     OCL_THE_EVENTS);
    OCL_CALL_VARIANT(clEnqueueWriteBufferRect, OCL_THE_QUEUE, BUFFER(TO), CL_TRUE, origin(TO),
                     host_origin(), region(2), PITCHES(TO), PITCHES(FROM), host(FROM, RECT_BYTES),
                     OCL_THE_EVENTS);
    OCL_CALL_VARIANT(clEnqueueCopyBufferRect, OCL_THE_QUEUE, BUFFER(FROM), BUFFER(TO), origin(FROM),
                     origin(TO), region(2), PITCHES(FROM), PITCHES(TO), OCL_THE_EVENTS);
    OCL_VARIANT("clEnqueueCopyBufferRect-within", copy_rect_within());
    ocl_errors_of_clause("Filling Buffer Objects");
    OCL_CALL_VARIANT(clEnqueueFillBuffer, OCL_THE_QUEUE, BUFFER(TO), OCL_THE_PATTERN,
                     OCL_WRONG("uneven_offset", CL_INVALID_VALUE, offset(TO), 2), ocl_fill_size(),
                     OCL_THE_EVENTS);
    ocl_errors_of_clause("Mapping Buffer Objects");
    OCL_VARIANT("clEnqueueMapBuffer", map_buffer());
    ocl_errors_of_clause("Unmapping Mapped Memory Objects");
    OCL_VARIANT("clEnqueueUnmapMemObject", unmap_buffer());
    ocl_errors_of_clause("Migrating Memory Objects");
    OCL_CALL_VARIANT(
        clEnqueueMigrateMemObjects, OCL_THE_QUEUE, OCL_WRONG("no_objects", CL_INVALID_VALUE, 2, 0),
        OCL_NEEDED_VALUE("list", OCL_GUARDED(cl_mem, ocl_sample_buffer(ctx, 0), BUFFER(FROM))),
        ocl_flags(CL_INVALID_VALUE,
                  OCL_NUMBER(CL_SUCCESS, 0, {"to_host", CL_MIGRATE_MEM_OBJECT_HOST},
                             {"content_undefined", CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED})),
        OCL_THE_EVENTS);
}

static void copy_own_buffer(enum side image_side)
{
    OCL_EACH_MISUSE()
    {
        const cl_image_desc shape = ocl_sample_shape(&ocl_image_types[OCL_IMAGE_1D_BUFFER]);
        const size_t first[3] = {0}, one[3] = {1, 1, 1};
        cl_mem image, buffer = OCL_WRONG("own_buffer", CL_INVALID_MEM_OBJECT,
                                         ocl_sample_buffer(ctx, 0), shape.buffer);
        OCL_CREATE_IMAGE(image, 0, &OCL_SAMPLE_FORMAT, &shape, NULL);
        if (image_side == FROM)
            OCL_TRY(clEnqueueCopyImageToBuffer, queue, image, buffer, first, one, SIZE / 2, 0, NULL,
                    ocl_watched_event());
        else
            OCL_TRY(clEnqueueCopyBufferToImage, queue, buffer, image, SIZE / 2, first, one, 0, NULL,
                    ocl_watched_event());
    }
}

/* The first editions of OpenCL 3.0 have no error for a slice pitch of a 2D image. */
static size_t image_slice_pitch(void)
{
    return ocl_platform_has_version(3, 1) && ocl_misuse("slice_pitch_of_2d", CL_INVALID_VALUE)
               ? IMAGE_BYTES
               : 0;
}

static void runtime_call_transfer(void)
{
    buffers();
    ocl_errors_of_clause("Reading, Writing and Copying Image Objects");
    OCL_CALL_VARIANT(clEnqueueReadImage, OCL_THE_QUEUE, IMAGE(FROM), CL_TRUE, origin(FROM),
                     region(1), 0, image_slice_pitch(), host(TO, IMAGE_BYTES), OCL_THE_EVENTS);
    OCL_CALL_VARIANT(clEnqueueWriteImage, OCL_THE_QUEUE, IMAGE(TO), CL_TRUE, origin(TO), region(1),
                     0, image_slice_pitch(), host(FROM, IMAGE_BYTES), OCL_THE_EVENTS);
    OCL_CALL_VARIANT(clEnqueueCopyImage, OCL_THE_QUEUE, IMAGE(FROM), IMAGE(TO), origin(FROM),
                     origin(TO), region(1), OCL_THE_EVENTS);
    ocl_errors_of_clause("Filling Image Objects");
    OCL_CALL_VARIANT(
        clEnqueueFillImage, OCL_THE_QUEUE, IMAGE(TO),
        OCL_NEEDED_VALUE("color", OCL_GUARDED(cl_uint, OCL_FRESH, OCL_FRESH, OCL_FRESH, OCL_FRESH)),
        origin(TO), region(1), OCL_THE_EVENTS);
    ocl_errors_of_clause("Copying Between Image and Buffer Objects");
    OCL_CALL_VARIANT(clEnqueueCopyImageToBuffer, OCL_THE_QUEUE, IMAGE(FROM), BUFFER(TO),
                     origin(FROM), region(1), offset(TO), OCL_THE_EVENTS);
    OCL_CALL_VARIANT(clEnqueueCopyBufferToImage, OCL_THE_QUEUE, BUFFER(FROM), IMAGE(TO),
                     offset(FROM), origin(TO), region(1), OCL_THE_EVENTS);
    OCL_VARIANT("clEnqueueCopyImageToBuffer-buffer_image", copy_own_buffer(FROM));
    OCL_VARIANT("clEnqueueCopyBufferToImage-buffer_image", copy_own_buffer(TO));
    ocl_errors_of_clause("Mapping Image Objects");
    OCL_VARIANT("clEnqueueMapImage", map_image());
}

OCL_LIST_CASE(runtime_call_transfer,
              "Enqueues each command on buffers and images, rightly and wrongly.")

OCL_CLAUSE("Buffer Objects; Image Objects")
