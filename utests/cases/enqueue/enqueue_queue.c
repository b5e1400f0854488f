/* The default device queue belongs to a context, so each variant has a context of its own. */
#include "utests/lib/building.h"
#include "utests/lib/device_queue.h"
#include "utests/lib/language.h"
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

enum { QUEUE_BYTES = 16 << 10 };

static cl_context new_context(void)
{
    cl_context context;
    OCL_CALL2(clCreateContext, context, NULL, 1, &device, NULL, NULL);
    return context;
}

static cl_command_queue host_queue(cl_context context)
{
    cl_command_queue made;
    OCL_CALL2(clCreateCommandQueue, made, context, device, 0);
    return made;
}

/* Skips unless the device has the capability, or lacks it, as wanted. */
static cl_context device_with(cl_device_device_enqueue_capabilities capability, bool wanted)
{
    ocl_require_version(2, capability == CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT);
    if (((ocl_device_enqueue_capabilities() & capability) != 0) != wanted)
        ocl_skip("needs a device %s %s", wanted ? "with" : "without",
                 capability == CL_DEVICE_QUEUE_SUPPORTED ? "device queues"
                                                         : "a replaceable default queue");
    return new_context();
}
#define WITH_QUEUES device_with(CL_DEVICE_QUEUE_SUPPORTED, true)

static void queries(void)
{
    const cl_queue_properties properties[] = {CL_QUEUE_SIZE, QUEUE_BYTES, CL_QUEUE_PROPERTIES,
                                              OCL_ON_DEVICE | CL_QUEUE_PROFILING_ENABLE, 0};
    cl_context context = WITH_QUEUES;
    cl_command_queue made;

    OCL_CALL2(clCreateCommandQueueWithProperties, made, context, device, properties);
    const struct ocl_queried of = OCL_OF(QUEUE, made);
    OCL_CHECK_ANSWER(of, CL_QUEUE_CONTEXT, cl_context, context);
    OCL_CHECK_ANSWER(of, CL_QUEUE_DEVICE, cl_device_id, device);
    OCL_CHECK_ANSWER(of, CL_QUEUE_SIZE, cl_uint, QUEUE_BYTES);
    OCL_CHECK_ANSWER(of, CL_QUEUE_PROPERTIES, cl_command_queue_properties, properties[3]);
    if (ocl_has_version(3, 0))
        OCL_CHECK("CL_QUEUE_PROPERTIES_ARRAY")
            ocl_assert_answer(of, CL_QUEUE_PROPERTIES_ARRAY, properties, sizeof properties);
}

static void default_queue(void)
{
    cl_context context = WITH_QUEUES;
    cl_command_queue first = ocl_device_queue(context, CL_QUEUE_ON_DEVICE_DEFAULT);

    OCL_CHECK_ANSWER(OCL_OF(QUEUE, first), CL_QUEUE_SIZE, cl_uint,
                     ocl_device_number(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE));
    if (ocl_has_version(2, 1))
        OCL_CHECK_ANSWER(OCL_OF(QUEUE, host_queue(context)), CL_QUEUE_DEVICE_DEFAULT,
                         cl_command_queue, first);
    OCL_CHECK("created_again") {
        const uint64_t before = OCL_QUERY(clGetCommandQueueInfo, first, CL_QUEUE_REFERENCE_COUNT);
        OCL_ASSERT(ocl_device_queue(context, CL_QUEUE_ON_DEVICE_DEFAULT) == first);
        OCL_ASSERT_EQUAL(OCL_QUERY(clGetCommandQueueInfo, first, CL_QUEUE_REFERENCE_COUNT),
                         before + 1);
    }
}

static void no_default_queue(void)
{
    ocl_require_version(2, 1);
    OCL_CHECK_ANSWER(OCL_OF(QUEUE, host_queue(new_context())), CL_QUEUE_DEVICE_DEFAULT,
                     cl_command_queue, NULL);
}

static cl_kernel parent_in(cl_context context)
{
    const char *language = ocl_require_language_2_feature("__opencl_c_device_enqueue");
    const char *source = ocl_kernel_source("enqueue_queue.cl");

    OCL_CALL2(clCreateProgramWithSource, program, context, 1, &source, NULL);
    ocl_built(program, language);
    return ocl_kernel("enqueue_queue");
}

static void check_children(const char *check, cl_context context, cl_command_queue given)
{
    OCL_CHECK("%s", check) {
        cl_command_queue host = host_queue(context);
        cl_int out[2] = {-1, -1};
        const cl_int right[] = {11, 22};

        OCL_CALL2(clCreateBuffer, buf[0], context, CL_MEM_COPY_HOST_PTR, sizeof out, out);
        OCL_ARGS(buf[0], given);
        OCL_CALL(clEnqueueNDRangeKernel, host, kernel, 1, NULL, OCL_SIZES(1), NULL, 0, NULL, NULL);
        OCL_CALL(clEnqueueReadBuffer, host, buf[0], CL_TRUE, 0, sizeof out, out, 0, NULL, NULL);
        OCL_ASSERT_EACH_EQUAL(i, 2, out[i], right[i]);
    }
}

static void as_argument(void)
{
    cl_context context = WITH_QUEUES;

    parent_in(context);
    check_children("default", context, ocl_device_queue(context, CL_QUEUE_ON_DEVICE_DEFAULT));
    if (ocl_device_number(CL_DEVICE_MAX_ON_DEVICE_QUEUES) > 1)
        check_children("second", context, ocl_device_queue(context, 0));
}

static void replaced_default(void)
{
    cl_context context = device_with(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT, true);
    if (ocl_device_number(CL_DEVICE_MAX_ON_DEVICE_QUEUES) < 2)
        ocl_skip("needs two device queues");
    cl_command_queue first = ocl_device_queue(context, CL_QUEUE_ON_DEVICE_DEFAULT);
    cl_command_queue second = ocl_device_queue(context, 0);

    parent_in(context);
    OCL_CALL(clSetDefaultDeviceCommandQueue, context, device, second);
    OCL_CHECK_ANSWER(OCL_OF(QUEUE, first), CL_QUEUE_DEVICE_DEFAULT, cl_command_queue, second);
    check_children("new_default", context, second);
    check_children("old_default", context, first);
}

#define NO_QUEUE(name, error, context, ...)                                                        \
    OCL_NOT_CREATED(name, error, clCreateCommandQueueWithProperties, context, device,              \
                    (cl_queue_properties[]){CL_QUEUE_PROPERTIES, __VA_ARGS__, 0})

static void set_host_queue_as_default(bool is_replaceable, cl_int error)
{
    cl_context context = device_with(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT, is_replaceable);
    cl_command_queue host = host_queue(context);

    OCL_AT(ocl_check_refusal("clSetDefaultDeviceCommandQueue",
                             clSetDefaultDeviceCommandQueue(context, device, host), error));
}

static void enqueue_queue(void)
{
    OCL_VARIANT("queries", queries());
    OCL_VARIANT("default_queue", default_queue());
    OCL_VARIANT("no_default_queue", no_default_queue());
    OCL_VARIANT("as_argument", as_argument());
    OCL_VARIANT("replaced_default", replaced_default());

    ocl_errors_of_clause("Command-Queues");
    NO_QUEUE("unsupported", CL_INVALID_QUEUE_PROPERTIES,
             device_with(CL_DEVICE_QUEUE_SUPPORTED, false), OCL_ON_DEVICE);
    NO_QUEUE("in_order", CL_INVALID_VALUE, WITH_QUEUES, CL_QUEUE_ON_DEVICE);
    NO_QUEUE("default_on_host", CL_INVALID_VALUE, WITH_QUEUES, CL_QUEUE_ON_DEVICE_DEFAULT);
    NO_QUEUE("size_on_host", CL_INVALID_VALUE, WITH_QUEUES, 0, CL_QUEUE_SIZE, QUEUE_BYTES);
    OCL_REFUSED("size_of_host_queue", CL_INVALID_COMMAND_QUEUE, clGetCommandQueueInfo,
                (ocl_require_version(2, 0), queue), CL_QUEUE_SIZE, sizeof(cl_uint), ocl_scratch(),
                NULL);
    /* The queue is no device queue either, and the specification puts neither error first. */
    OCL_VARIANT("not_replaceable",
                set_host_queue_as_default(
                    false, ocl_either_error(CL_INVALID_OPERATION, CL_INVALID_COMMAND_QUEUE)));
    OCL_VARIANT("host_queue_as_default", set_host_queue_as_default(true, CL_INVALID_COMMAND_QUEUE));

    ocl_errors_of_clause("Setting Kernel Arguments");
    OCL_REFUSED("host_queue_as_argument", CL_INVALID_DEVICE_QUEUE, clSetKernelArg, parent_in(ctx),
                1, sizeof queue, &queue);
}

OCL_LIST_CASE(enqueue_queue, "Device queues: their creation and queries, and the default queue.")

OCL_CLAUSE("Command-Queues")
