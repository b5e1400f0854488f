/* Every query of contexts, queues, memory objects, samplers and events, for each way to make one.
 */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

/* A query that gives back a list of properties, which has `bytes` bytes; 0 if none was given. */
static void check_list(const char *name, struct ocl_queried of, cl_uint query, const void *list,
                       size_t bytes)
{
    OCL_CHECK("%s", name) {
        if (bytes)
            ocl_assert_answer(of, query, list, bytes);
        else
            ocl_assert_empty_answer(of, query);
    }
}
#define CHECK_LIST_OF_3_0(of, query, ...)                                                          \
    if (ocl_has_version(3, 0))                                                                     \
    check_list(#query, of, query, __VA_ARGS__)

static void context(bool from_type, size_t listed)
{
    static const struct ocl_query_row queries[] = {
        OCL_QUERY_ROW(CL_CONTEXT_REFERENCE_COUNT, CHANGING, cl_uint, 12),
        OCL_QUERY_ROW(CL_CONTEXT_NUM_DEVICES, ONE, cl_uint, 12),
        OCL_QUERY_ROW(CL_CONTEXT_DEVICES, ARRAY, cl_device_id, 12),
        OCL_QUERY_ROW(CL_CONTEXT_PROPERTIES, ARRAY, cl_context_properties, 12),
    };
    const cl_context_properties all[] = {CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE, CL_CONTEXT_PLATFORM,
                                         (cl_context_properties)platform, 0};
    const size_t bytes = listed * sizeof *all;
    const cl_context_properties *list = all + OCL_COUNT(all) - listed;
    cl_context_properties *given = listed ? ocl_guarded_copy(list, bytes) : NULL;
    cl_context made;
    if (from_type)
        OCL_CALL2(clCreateContextFromType, made, given, CL_DEVICE_TYPE_ALL, NULL, NULL);
    else
        OCL_CALL2(clCreateContext, made, given, 1, &device, NULL, NULL);
    if (given)
        memset(given, OCL_POISON, bytes);

    const struct ocl_queried of = OCL_OF(CONTEXT, made);
    cl_uint count = 1;
    if (from_type)
        OCL_CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count);
    OCL_CHECK_QUERY_SIZES(of, queries);
    OCL_CHECK_ANSWER(of, CL_CONTEXT_NUM_DEVICES, cl_uint, count);
    OCL_CHECK("CL_CONTEXT_DEVICES")
        OCL_ASSERT(memmem(ocl_answer_of_size(of, CL_CONTEXT_DEVICES, count * sizeof device),
                          count * sizeof device, &device, sizeof device));
    /* Before OpenCL 3.0, the answer for no list may also be an empty one. */
    if (listed || ocl_platform_has_version(3, 0))
        check_list("CL_CONTEXT_PROPERTIES", of, CL_CONTEXT_PROPERTIES, list, bytes);
}

/* For `listed`: the call that takes no list. */
enum { OLD_CALL = -1 };

static void command_queue(int listed, cl_command_queue_properties flags)
{
    static const struct ocl_query_row queries[] = {
        OCL_QUERY_ROW(CL_QUEUE_CONTEXT, ONE, cl_context, 12),
        OCL_QUERY_ROW(CL_QUEUE_DEVICE, ONE, cl_device_id, 12),
        OCL_QUERY_ROW(CL_QUEUE_REFERENCE_COUNT, CHANGING, cl_uint, 12),
        OCL_QUERY_ROW(CL_QUEUE_PROPERTIES, ONE, cl_command_queue_properties, 12),
        OCL_QUERY_ROW(CL_QUEUE_DEVICE_DEFAULT, ONE, cl_command_queue, 21),
        OCL_QUERY_ROW(CL_QUEUE_PROPERTIES_ARRAY, ARRAY, cl_queue_properties, 30),
    };
    const cl_queue_properties all[] = {CL_QUEUE_PROPERTIES, flags, 0};
    const size_t count = listed > 0 ? listed : 0, bytes = count * sizeof *all;
    const cl_queue_properties *list = all + OCL_COUNT(all) - count;
    cl_command_queue made = ocl_new_queue(ctx, flags);
    if (listed != OLD_CALL) {
        ocl_require_version(2, 0);
        OCL_CALL2(clCreateCommandQueueWithProperties, made, ctx, device,
                  bytes ? ocl_guarded_copy(list, bytes) : NULL);
    }
    const struct ocl_queried of = OCL_OF(QUEUE, made);
    OCL_CHECK_QUERY_SIZES(of, queries);
    OCL_CHECK_ANSWER(of, CL_QUEUE_CONTEXT, cl_context, ctx);
    OCL_CHECK_ANSWER(of, CL_QUEUE_DEVICE, cl_device_id, device);
    OCL_CHECK_ANSWER(of, CL_QUEUE_PROPERTIES, cl_command_queue_properties, flags);
    CHECK_LIST_OF_3_0(of, CL_QUEUE_PROPERTIES_ARRAY, list, bytes);
    if (ocl_has_version(3, 0))
        OCL_CHECK("CL_QUEUE_SIZE")
            OCL_ASSERT_ERROR(ocl_query(of, CL_QUEUE_SIZE, sizeof(cl_uint), ocl_scratch(), NULL),
                             CL_INVALID_COMMAND_QUEUE, "Command-Queues");
}

/* What a list leaves out has its default. */
static void sampler(int listed)
{
    static const struct ocl_query_row queries[] = {
        OCL_QUERY_ROW(CL_SAMPLER_REFERENCE_COUNT, CHANGING, cl_uint, 12),
        OCL_QUERY_ROW(CL_SAMPLER_CONTEXT, ONE, cl_context, 12),
        OCL_QUERY_ROW(CL_SAMPLER_NORMALIZED_COORDS, BOOLEAN, cl_bool, 12),
        OCL_QUERY_ROW(CL_SAMPLER_ADDRESSING_MODE, ONE, cl_addressing_mode, 12),
        OCL_QUERY_ROW(CL_SAMPLER_FILTER_MODE, ONE, cl_filter_mode, 12),
        OCL_QUERY_ROW(CL_SAMPLER_PROPERTIES, ARRAY, cl_sampler_properties, 30),
    };
    static const cl_sampler_properties all[] = {CL_SAMPLER_NORMALIZED_COORDS,
                                                CL_FALSE,
                                                CL_SAMPLER_ADDRESSING_MODE,
                                                CL_ADDRESS_NONE,
                                                CL_SAMPLER_FILTER_MODE,
                                                CL_FILTER_LINEAR,
                                                0};
    const size_t count = listed > 0 ? listed : 0, bytes = count * sizeof *all;
    const cl_sampler_properties *list = all + OCL_COUNT(all) - count;
    cl_sampler made;
    ocl_require_images();
    if (listed == OLD_CALL) {
        OCL_CALL2(clCreateSampler, made, ctx, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
    } else {
        ocl_require_version(2, 0);
        OCL_CALL2(clCreateSamplerWithProperties, made, ctx, ocl_guarded_copy(list, bytes));
    }
    const struct ocl_queried of = OCL_OF(SAMPLER, made);
    OCL_CHECK_QUERY_SIZES(of, queries);
    OCL_CHECK_ANSWER(of, CL_SAMPLER_NORMALIZED_COORDS, cl_bool, listed < 7);
    OCL_CHECK_ANSWER(of, CL_SAMPLER_ADDRESSING_MODE, cl_addressing_mode,
                     listed < 5 ? CL_ADDRESS_CLAMP : CL_ADDRESS_NONE);
    OCL_CHECK_ANSWER(of, CL_SAMPLER_FILTER_MODE, cl_filter_mode,
                     listed < 3 ? CL_FILTER_NEAREST : CL_FILTER_LINEAR);
    CHECK_LIST_OF_3_0(of, CL_SAMPLER_PROPERTIES, list, bytes);
}

struct memory {
    cl_mem object, parent;
    cl_mem_object_type type;
    cl_mem_flags flags;
    size_t size, offset; /* a size of 0 is the driver's choice */
    void *host;
    bool has_empty_list, uses_svm;
};

static void check_memory(struct memory made)
{
    static const struct ocl_query_row queries[] = {
        OCL_QUERY_ROW(CL_MEM_TYPE, ONE, cl_mem_object_type, 12),
        OCL_QUERY_ROW(CL_MEM_FLAGS, ONE, cl_mem_flags, 12),
        OCL_QUERY_ROW(CL_MEM_SIZE, ONE, size_t, 12),
        OCL_QUERY_ROW(CL_MEM_HOST_PTR, ONE, void *, 12),
        OCL_QUERY_ROW(CL_MEM_MAP_COUNT, CHANGING, cl_uint, 12),
        OCL_QUERY_ROW(CL_MEM_REFERENCE_COUNT, CHANGING, cl_uint, 12),
        OCL_QUERY_ROW(CL_MEM_CONTEXT, ONE, cl_context, 12),
        OCL_QUERY_ROW(CL_MEM_ASSOCIATED_MEMOBJECT, ONE, cl_mem, 12),
        OCL_QUERY_ROW(CL_MEM_OFFSET, ONE, size_t, 12),
        OCL_QUERY_ROW(CL_MEM_USES_SVM_POINTER, BOOLEAN, cl_bool, 20),
        OCL_QUERY_ROW(CL_MEM_PROPERTIES, ARRAY, cl_mem_properties, 30),
    };
    const struct ocl_queried of = OCL_OF(MEMORY, made.object);
    OCL_CHECK_QUERY_SIZES(of, queries);
    OCL_CHECK_ANSWER(of, CL_MEM_TYPE, cl_mem_object_type, made.type);
    OCL_CHECK_ANSWER(of, CL_MEM_FLAGS, cl_mem_flags, made.flags);
    if (made.size)
        OCL_CHECK_ANSWER(of, CL_MEM_SIZE, size_t, made.size);
    OCL_CHECK_ANSWER(of, CL_MEM_HOST_PTR, void *, made.host);
    OCL_CHECK_ANSWER(of, CL_MEM_CONTEXT, cl_context, ctx);
    OCL_CHECK_ANSWER(of, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, made.parent);
    OCL_CHECK_ANSWER(of, CL_MEM_OFFSET, size_t, made.offset);
    if (ocl_has_version(2, 0))
        OCL_CHECK_ANSWER(of, CL_MEM_USES_SVM_POINTER, cl_bool, made.uses_svm);
    CHECK_LIST_OF_3_0(of, CL_MEM_PROPERTIES, &(cl_mem_properties){0},
                      made.has_empty_list ? sizeof(cl_mem_properties) : 0);
}

enum { USE = CL_MEM_USE_HOST_PTR, COPY = CL_MEM_COPY_HOST_PTR, ALLOC = CL_MEM_ALLOC_HOST_PTR };

static struct memory buffer(cl_mem_flags flags, int listed, bool over_svm)
{
    struct memory made = {.type = CL_MEM_OBJECT_BUFFER,
                          .flags = flags,
                          .size = 2 * ocl_base_alignment() + 1,
                          .has_empty_list = listed == 1,
                          .uses_svm = over_svm && flags & USE};
    void *host = flags & (USE | COPY) ? ocl_scratch() : NULL;
    if (over_svm) {
        ocl_require_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
        host = clSVMAlloc(ctx, CL_MEM_READ_WRITE, made.size, 0);
    }
    made.host = flags & USE ? host : NULL;
    if (listed == OLD_CALL) {
        OCL_CREATE_BUFFER(made.object, flags, made.size, host);
    } else {
        ocl_require_version(3, 0);
        OCL_CALL2(clCreateBufferWithProperties, made.object, ctx,
                  listed ? OCL_GUARDED(cl_mem_properties, 0) : NULL, flags, made.size, host);
    }
    return made;
}

/* Of the flags, those of each kind that the sub-buffer is not given are its parent's. */
static struct memory part_of(struct memory parent, cl_mem_flags flags, cl_mem_flags answer)
{
    struct memory made = {.parent = parent.object,
                          .type = parent.type,
                          .flags = answer,
                          .size = 3,
                          .offset = ocl_base_alignment(),
                          .uses_svm = parent.uses_svm};
    made.host = parent.host ? (char *)parent.host + made.offset : NULL;
    OCL_CALL2(clCreateSubBuffer, made.object, parent.object, flags, CL_BUFFER_CREATE_TYPE_REGION,
              &(cl_buffer_region){made.offset, made.size});
    return made;
}

static void image(int type, int listed)
{
    static const struct ocl_query_row queries[] = {
        OCL_QUERY_ROW(CL_IMAGE_FORMAT, ONE, cl_image_format, 12),
        OCL_QUERY_ROW(CL_IMAGE_ELEMENT_SIZE, ONE, size_t, 12),
        OCL_QUERY_ROW(CL_IMAGE_ROW_PITCH, ONE, size_t, 12),
        OCL_QUERY_ROW(CL_IMAGE_SLICE_PITCH, ONE, size_t, 12),
        OCL_QUERY_ROW(CL_IMAGE_WIDTH, ONE, size_t, 12),
        OCL_QUERY_ROW(CL_IMAGE_HEIGHT, ONE, size_t, 12),
        OCL_QUERY_ROW(CL_IMAGE_DEPTH, ONE, size_t, 12),
        OCL_QUERY_ROW(CL_IMAGE_ARRAY_SIZE, ONE, size_t, 12),
        OCL_QUERY_ROW(CL_IMAGE_BUFFER, ONE, cl_mem, 12),
        OCL_QUERY_ROW(CL_IMAGE_NUM_MIP_LEVELS, ONE, cl_uint, 12),
        OCL_QUERY_ROW(CL_IMAGE_NUM_SAMPLES, ONE, cl_uint, 12),
    };
    const cl_image_desc shape = ocl_sample_shape(&ocl_image_types[type]);
    const cl_image_format format = OCL_SAMPLE_FORMAT;
    struct memory made = {.parent = shape.buffer,
                          .type = shape.image_type,
                          .flags = CL_MEM_READ_ONLY | (shape.buffer ? 0 : USE),
                          .host = shape.buffer ? NULL : ocl_scratch(),
                          .has_empty_list = listed == 1};
    if (listed == 1) {
        ocl_require_version(3, 0);
        OCL_CALL2(clCreateImageWithProperties, made.object, ctx, OCL_GUARDED(cl_mem_properties, 0),
                  made.flags, &format, &shape, made.host);
    } else if (listed != OLD_CALL) {
        OCL_CREATE_IMAGE(made.object, made.flags, &format, &shape, made.host);
    } else if (type == OCL_IMAGE_2D) {
        OCL_CALL2(clCreateImage2D, made.object, ctx, made.flags, &format, shape.image_width,
                  shape.image_height, 0, made.host);
    } else {
        OCL_CALL2(clCreateImage3D, made.object, ctx, made.flags, &format, shape.image_width,
                  shape.image_height, shape.image_depth, 0, 0, made.host);
    }
    /* The query may or may not show a flag that an image inherits from its buffer. */
    made.flags |=
        shape.buffer ? OCL_QUERY(clGetMemObjectInfo, made.object, CL_MEM_FLAGS) & COPY : 0;
    check_memory(made);
    const struct ocl_queried of = OCL_OF(IMAGE, made.object);
    OCL_CHECK_QUERY_SIZES(of, queries);
    OCL_CHECK_ANSWER(of, CL_IMAGE_FORMAT, cl_image_format, format);
    OCL_CHECK_ANSWER(of, CL_IMAGE_HEIGHT, size_t, shape.image_height);
    OCL_CHECK_ANSWER(of, CL_IMAGE_DEPTH, size_t, shape.image_depth);
    OCL_CHECK_ANSWER(of, CL_IMAGE_NUM_MIP_LEVELS, cl_uint, 0);
    OCL_CHECK_ANSWER(of, CL_IMAGE_NUM_SAMPLES, cl_uint, 0);
}

static void pipe_object(void)
{
    static const struct ocl_query_row queries[] = {
        OCL_QUERY_ROW(CL_PIPE_PACKET_SIZE, ONE, cl_uint, 20),
        OCL_QUERY_ROW(CL_PIPE_MAX_PACKETS, ONE, cl_uint, 20),
        OCL_QUERY_ROW(CL_PIPE_PROPERTIES, ARRAY, cl_pipe_properties, 30),
    };
    const struct memory made = {ocl_sample_pipe(), .type = CL_MEM_OBJECT_PIPE,
                                .flags = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS};
    check_memory(made);
    OCL_CHECK_QUERY_SIZES(OCL_OF(PIPE, made.object), queries);
}

static void event(bool of_command)
{
    static const struct ocl_query_row queries[] = {
        OCL_QUERY_ROW(CL_EVENT_COMMAND_QUEUE, ONE, cl_command_queue, 12),
        OCL_QUERY_ROW(CL_EVENT_CONTEXT, ONE, cl_context, 12),
        OCL_QUERY_ROW(CL_EVENT_COMMAND_TYPE, ONE, cl_command_type, 12),
        OCL_QUERY_ROW(CL_EVENT_COMMAND_EXECUTION_STATUS, ONE, cl_int, 12),
        OCL_QUERY_ROW(CL_EVENT_REFERENCE_COUNT, CHANGING, cl_uint, 12),
    };
    static const struct ocl_query_row times[] = {
        OCL_QUERY_ROW(CL_PROFILING_COMMAND_QUEUED, ONE, cl_ulong, 12),
        OCL_QUERY_ROW(CL_PROFILING_COMMAND_SUBMIT, ONE, cl_ulong, 12),
        OCL_QUERY_ROW(CL_PROFILING_COMMAND_START, ONE, cl_ulong, 12),
        OCL_QUERY_ROW(CL_PROFILING_COMMAND_END, ONE, cl_ulong, 12),
        OCL_QUERY_ROW(CL_PROFILING_COMMAND_COMPLETE, ONE, cl_ulong, 20),
    };
    cl_event made = of_command ? ocl_sample_event(ocl_new_queue(ctx, CL_QUEUE_PROFILING_ENABLE))
                               : ocl_new_gate(ctx);
    OCL_CHECK_QUERY_SIZES(OCL_OF(EVENT, made), queries);
    if (of_command)
        OCL_CHECK_QUERY_SIZES(OCL_OF(PROFILE, made), times);
}

static void memory_objects(void)
{
    enum { READ = CL_MEM_READ_ONLY, BOTH = CL_MEM_READ_WRITE };
    enum { HOST_READ = CL_MEM_HOST_READ_ONLY, HOST_NONE = CL_MEM_HOST_NO_ACCESS };
#define MEMORY(name, made) OCL_VARIANT(name, check_memory(made))
    MEMORY("buffer-alloc_and_copy", buffer(READ | HOST_NONE | ALLOC | COPY, OLD_CALL, false));
    MEMORY("buffer-without_list", buffer(BOTH | USE, 0, false));
    MEMORY("buffer-empty_list", buffer(BOTH, 1, false));
    MEMORY("buffer-over_svm", buffer(BOTH | USE, OLD_CALL, true));
    MEMORY("sub_buffer-inheriting",
           part_of(buffer(READ | HOST_READ | COPY, OLD_CALL, false), 0, READ | HOST_READ | COPY));
    MEMORY("sub_buffer-narrowing", part_of(buffer(BOTH | HOST_READ | ALLOC, OLD_CALL, false),
                                           READ | HOST_NONE, READ | HOST_NONE | ALLOC));
    MEMORY("sub_buffer-of_empty_list", part_of(buffer(BOTH, 1, false), 0, BOTH));
    MEMORY("sub_buffer-over_svm", part_of(buffer(BOTH | USE, OLD_CALL, true), 0, BOTH | USE));
    for (int type = 0; type < OCL_IMAGE_TYPES; type++)
        OCL_VARIANT(ocl_format("image-%s", ocl_image_types[type].name), image(type, 0));
    OCL_VARIANT("image-old_2d", image(OCL_IMAGE_2D, OLD_CALL));
    OCL_VARIANT("image-old_3d", image(OCL_IMAGE_3D, OLD_CALL));
    OCL_VARIANT("image-empty_list", image(OCL_IMAGE_2D, 1));
    OCL_VARIANT("pipe", pipe_object());
}

static void runtime_query_origin(void)
{
    OCL_VARIANT("context-without_list", context(false, 0));
    OCL_VARIANT("context-empty_list", context(false, 1));
    OCL_VARIANT("context-two_properties", context(false, 5));
    OCL_VARIANT("context-from_type", context(true, 3));
    OCL_VARIANT("queue-old_call", command_queue(OLD_CALL, CL_QUEUE_PROFILING_ENABLE));
    OCL_VARIANT("queue-without_list", command_queue(0, 0));
    OCL_VARIANT("queue-empty_list", command_queue(1, 0));
    OCL_VARIANT("queue-no_flags", command_queue(3, 0));
    OCL_VARIANT("queue-both_flags", command_queue(3, CL_QUEUE_PROFILING_ENABLE | OCL_OUT_OF_ORDER));
    OCL_VARIANT("sampler-old_call", sampler(OLD_CALL));
    OCL_VARIANT("sampler-empty_list", sampler(1));
    OCL_VARIANT("sampler-one_property", sampler(3));
    OCL_VARIANT("sampler-three_properties", sampler(7));
    memory_objects();
    OCL_VARIANT("event-user", event(false));
    OCL_VARIANT("event-command", event(true));
}

OCL_LIST_CASE(runtime_query_origin, "Asks every query of objects that were made in each way.")

OCL_CLAUSE("Contexts; Command-Queues; Memory Object Queries; Image Object Queries; Sampler Object "
           "Queries; Event Objects")
