/* An object that is made with a list of properties works, and gives that very list back. One made
 * without a list gives none. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

struct list {
    const cl_properties *items;
    size_t bytes;
};
#define LIST(...)                                                                                  \
    ((struct list){(const cl_properties[]){__VA_ARGS__}, sizeof((cl_properties[]){__VA_ARGS__})})
#define NO_LIST ((struct list){NULL, 0})

static void check_list(struct ocl_queried of, cl_uint query, struct list given)
{
    if (ocl_has_version(3, 0))
        OCL_CHECK("list") {
            size_t size;
            const void *answer = ocl_answer(of, query, &size);

            OCL_ASSERT_EQUAL(size, given.bytes);
            if (size)
                OCL_ASSERT_BYTES(answer, given.items, size);
        }
}

static void buffer(struct list given)
{
    void *contents = ocl_random_bytes(1001);

    ocl_require_version(3, 0);
    OCL_CALL2(clCreateBufferWithProperties, buf[0], ctx, given.items,
              CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, 1001, contents);
    OCL_ASSERT_BYTES(ocl_read(buf[0]), contents, 1001);
    OCL_CHECK_ANSWER(OCL_OF(MEMORY, buf[0]), CL_MEM_FLAGS, cl_mem_flags,
                     CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR);
    check_list(OCL_OF(MEMORY, buf[0]), CL_MEM_PROPERTIES, given);
}

static void sub_buffer(void)
{
    ocl_require_version(3, 0);
    OCL_CALL2(clCreateBufferWithProperties, buf[0], ctx, LIST(0).items, 0, 4 * ocl_base_alignment(),
              NULL);
    check_list(OCL_OF(MEMORY, ocl_sample_part(buf[0])), CL_MEM_PROPERTIES, NO_LIST);
}

static void image(struct list given)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc description = {CL_MEM_OBJECT_IMAGE2D, 7, .image_height = 5};
    const size_t bytes = description.image_width * description.image_height * 4;
    void *pixels = ocl_random_bytes(bytes);

    ocl_require_version(3, 0);
    ocl_require_images();
    OCL_CALL2(clCreateImageWithProperties, buf[0], ctx, given.items,
              CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &description, pixels);
    OCL_ASSERT_BYTES(ocl_read(buf[0]), pixels, bytes);
    check_list(OCL_OF(MEMORY, buf[0]), CL_MEM_PROPERTIES, given);
}

static void host_queue(struct list given, cl_command_queue_properties expected)
{
    cl_command_queue made;

    ocl_require_version(2, 0);
    if (expected & ~ocl_device_number(CL_DEVICE_QUEUE_PROPERTIES))
        ocl_skip("the device has no out-of-order queues");
    OCL_CALL2(clCreateCommandQueueWithProperties, made, ctx, device, given.items);
    OCL_CHECK_ANSWER(OCL_OF(QUEUE, made), CL_QUEUE_PROPERTIES, cl_command_queue_properties,
                     expected);
    OCL_CHECK("command") {
        cl_event done = ocl_sample_event(made);

        OCL_ASSERT_EQUAL(ocl_status_of(done), CL_COMPLETE);
        if (expected & CL_QUEUE_PROFILING_ENABLE)
            OCL_ASSERT(OCL_QUERY(clGetEventProfilingInfo, done, CL_PROFILING_COMMAND_END) > 0);
    }
    check_list(OCL_OF(QUEUE, made), CL_QUEUE_PROPERTIES_ARRAY, given);
}
#define QUEUE(name, bits) OCL_VARIANT(name, host_queue(LIST(CL_QUEUE_PROPERTIES, bits, 0), bits))

static void sampler(struct list given, cl_bool normalized, cl_addressing_mode addressing,
                    cl_filter_mode filter)
{
    cl_sampler made;

    ocl_require_version(2, 0);
    ocl_require_images();
    OCL_CALL2(clCreateSamplerWithProperties, made, ctx, given.items);

    const struct ocl_queried of = OCL_OF(SAMPLER, made);
    OCL_CHECK_ANSWER(of, CL_SAMPLER_NORMALIZED_COORDS, cl_bool, normalized);
    OCL_CHECK_ANSWER(of, CL_SAMPLER_ADDRESSING_MODE, cl_addressing_mode, addressing);
    OCL_CHECK_ANSWER(of, CL_SAMPLER_FILTER_MODE, cl_filter_mode, filter);
    check_list(of, CL_SAMPLER_PROPERTIES, given);
}

static void by_old_calls(void)
{
    ocl_require_version(3, 0);
    OCL_CHECK("buffer")
        check_list(OCL_OF(MEMORY, ocl_sample_buffer(ctx, 0)), CL_MEM_PROPERTIES, NO_LIST);
    OCL_CHECK("queue")
        check_list(OCL_OF(QUEUE, ocl_new_queue(ctx, CL_QUEUE_PROFILING_ENABLE)),
                   CL_QUEUE_PROPERTIES_ARRAY, NO_LIST);
    OCL_CHECK("image")
        check_list(OCL_OF(MEMORY, ocl_sample_image(0)), CL_MEM_PROPERTIES, NO_LIST);
    OCL_CHECK("sampler")
        check_list(OCL_OF(SAMPLER, ocl_sample_sampler()), CL_SAMPLER_PROPERTIES, NO_LIST);
}

static void runtime_property_list(void)
{
    OCL_VARIANT("buffer_no_list", buffer(NO_LIST));
    OCL_VARIANT("buffer_empty_list", buffer(LIST(0)));
    OCL_VARIANT("sub_buffer", sub_buffer());
    OCL_VARIANT("image_no_list", image(NO_LIST));
    OCL_VARIANT("image_empty_list", image(LIST(0)));
    OCL_VARIANT("queue_no_list", host_queue(NO_LIST, 0));
    OCL_VARIANT("queue_empty_list", host_queue(LIST(0), 0));
    QUEUE("queue_no_bits", 0);
    QUEUE("queue_out_of_order", OCL_OUT_OF_ORDER);
    QUEUE("queue_out_of_order_profiling", OCL_OUT_OF_ORDER | CL_QUEUE_PROFILING_ENABLE);
    OCL_VARIANT("sampler_no_list", sampler(NO_LIST, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST));
    OCL_VARIANT("sampler_empty_list",
                sampler(LIST(0), CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST));
    OCL_VARIANT("sampler_unnormalized", sampler(LIST(CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, 0),
                                                CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST));
    OCL_VARIANT("sampler_all",
                sampler(LIST(CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_NORMALIZED_COORDS,
                             CL_TRUE, CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_REPEAT, 0),
                        CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR));
    OCL_VARIANT("old_calls", by_old_calls());
}

OCL_LIST_CASE(runtime_property_list,
              "Makes buffers, images, queues and samplers with lists of properties.")

OCL_CLAUSE("Memory Object Queries; Command-Queues; Sampler Object Queries")
OCL_COVERS("OpenCL_2.0 OpenCL_3.0")
