/* The default device queue belongs to a context, so each variant has a context of its own. */
#include "utests/lib/building.h"
#include "utests/lib/device_queue.h"
#include "utests/lib/language.h"
#include "utests/lib/query.h"
#include "utests/lib/queueing.h"
#include "utests/lib/variant_list.h"

enum { QUEUE_BYTES = 16 << 10 };

static cl_command_queue host_queue(cl_context context)
{
    cl_command_queue made;
    OCL_CALL2(clCreateCommandQueue, made, context, device, 0);
    return made;
}

static cl_context context_with(cl_device_device_enqueue_capabilities capability)
{
    if (!(ocl_device_enqueue_capabilities() & capability))
        ocl_skip("needs %s", capability == CL_DEVICE_QUEUE_SUPPORTED
                                 ? "device queues"
                                 : "a replaceable default queue");
    return ocl_new_context();
}

static void queries(void)
{
    const cl_queue_properties properties[] = {CL_QUEUE_SIZE, QUEUE_BYTES, CL_QUEUE_PROPERTIES,
                                              OCL_ON_DEVICE | CL_QUEUE_PROFILING_ENABLE, 0};
    cl_context context = context_with(CL_DEVICE_QUEUE_SUPPORTED);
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
    cl_context context = context_with(CL_DEVICE_QUEUE_SUPPORTED);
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
    cl_command_queue host = host_queue(context_with(CL_DEVICE_QUEUE_SUPPORTED));

    OCL_ASSERT_EQUAL(OCL_QUERY(clGetCommandQueueInfo, host, CL_QUEUE_DEVICE_DEFAULT), 0);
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
    cl_context context = context_with(CL_DEVICE_QUEUE_SUPPORTED);

    parent_in(context);
    check_children("default", context, ocl_device_queue(context, CL_QUEUE_ON_DEVICE_DEFAULT));
    if (ocl_device_number(CL_DEVICE_MAX_ON_DEVICE_QUEUES) > 1)
        check_children("second", context, ocl_device_queue(context, 0));
}

static void replaced_default(void)
{
    cl_context context = context_with(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT);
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

static void enqueue_queue(void)
{
    OCL_VARIANT("queries", queries());
    OCL_VARIANT("default_queue", default_queue());
    OCL_VARIANT("no_default_queue", no_default_queue());
    OCL_VARIANT("as_argument", as_argument());
    OCL_VARIANT("replaced_default", replaced_default());

    ocl_errors_of_clause("Setting Kernel Arguments");
    OCL_REFUSED("host_queue_as_argument", CL_INVALID_DEVICE_QUEUE, clSetKernelArg, parent_in(ctx),
                1, sizeof queue, &queue);
}

OCL_LIST_CASE(enqueue_queue, "Device queues: their creation and queries, and the default queue.")

OCL_CLAUSE("Command-Queues")
