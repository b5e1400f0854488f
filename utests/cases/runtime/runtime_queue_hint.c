/* A hint of priority or throttling may change a queue's speed, and nothing else. */
#include "utests/lib/platform_extension.h"
#include "utests/lib/query.h"
#include "utests/lib/queueing.h"

static const struct hint {
    const char *name, *extension;
    cl_queue_properties property;
} hints[] = {
    {"priority", "cl_khr_priority_hints", CL_QUEUE_PRIORITY_KHR},
    {"throttle", "cl_khr_throttle_hints", CL_QUEUE_THROTTLE_KHR},
};

/* Both extensions give their levels these values. */
static const struct level {
    const char *name;
    cl_queue_properties value;
} levels[] = {{"high", CL_QUEUE_PRIORITY_HIGH_KHR},
              {"medium", CL_QUEUE_PRIORITY_MED_KHR},
              {"low", CL_QUEUE_PRIORITY_LOW_KHR}};

static cl_command_queue create_hinted_queue(const struct hint *hint, cl_queue_properties level,
                                            cl_int *status)
{
    const cl_queue_properties properties[] = {hint->property, level, 0};
    cl_command_queue hinted = clCreateCommandQueueWithProperties(ctx, device, properties, status);

    if (*status == CL_INVALID_QUEUE_PROPERTIES && !ocl_has_extension(hint->extension))
        ocl_skip("needs %s of the device, not only of the platform", hint->extension);
    return hinted;
}

static void use_hinted_queue(const struct hint *hint, cl_queue_properties level)
{
    cl_command_queue hinted;

    OCL_CALL2(create_hinted_queue, hinted, hint, level);

    struct ocl_sequence *sequence = ocl_new_sequence(NULL);
    for (cl_uint step = 1; step <= 3; step++)
        ocl_advance(sequence, hinted, step, NULL);
    ocl_assert_sequence(sequence, hinted);
    if (ocl_has_version(3, 0))
        OCL_CHECK_ANSWER(OCL_OF(QUEUE, hinted), CL_QUEUE_PROPERTIES_ARRAY, cl_queue_properties,
                         hint->property, level, 0);
}

static void runtime_queue_hint(void)
{
    const struct hint *hint = ocl_axis_row("hint");

    ocl_require_version(2, 0);
    ocl_require_platform_extension(hint->extension);
    for (size_t i = 0; i < OCL_COUNT(levels); i++)
        OCL_CHECK("%s", levels[i].name)
            use_hinted_queue(hint, levels[i].value);
    OCL_CHECK("unknown_level") {
        cl_int status = CL_SUCCESS;
        cl_command_queue hinted = create_hinted_queue(hint, 1 << 9, &status);

        OCL_ASSERT_ERROR(status, CL_INVALID_VALUE, "Command-Queues");
        OCL_ASSERT(!hinted);
    }
}

OCL_CASE(runtime_queue_hint, "Runs kernels in queues with hints of priority and throttling.")
{
    OCL_AXIS(hint, hints)
        OCL_UTEST("{hint}", .covers = hint->extension);
}

OCL_CLAUSE("Command-Queues")
