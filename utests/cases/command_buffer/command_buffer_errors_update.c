/* The errors of clUpdateMutableCommandsKHR, and of the queries of a recorded launch. */
#include "utests/lib/mutable_launch.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

struct updatable {
    cl_command_buffer_khr recorded;
    struct ocl_reported_launch launch;
    struct ocl_mutable_dispatch_config config; /* a legal one, which changes nothing */
};

static const cl_uint other_value = 22;
static const cl_mutable_dispatch_arg_khr new_scalar = {OCL_SCALAR_ARG, 4, &other_value};

/* A launch with all the fields updatable that the device offers, apart from the `fixed` ones. */
static struct updatable record(cl_bitfield fixed)
{
    ocl_require_mutable(0);

    struct updatable made = {.recorded =
                                 ocl_new_command_buffer(queue, CL_COMMAND_BUFFER_MUTABLE_KHR)};
    made.launch = ocl_new_reported_launch(1, ocl_buffer_kinds);
    made.config.command =
        ocl_record_mutable(&made.launch, made.recorded,
                           ocl_device_number(CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR) & ~fixed);
    return made;
}

static struct updatable finalized(cl_bitfield fixed)
{
    const struct updatable made = record(fixed);

    ocl_finalize(made.recorded);
    return made;
}

static void refuse(cl_bitfield field, bool is_fixed, cl_int error,
                   struct ocl_mutable_dispatch_config config)
{
    ocl_require_mutable(is_fixed ? 0 : field);

    const struct updatable made = finalized(is_fixed ? field : 0);

    config.command = made.config.command;
    ocl_check_refusal("clUpdateMutableCommandsKHR", ocl_update_launches(made.recorded, 1, &config),
                      error);
}
#define REFUSE(name, field, error, ...)                                                            \
    OCL_VARIANT(name,                                                                              \
                refuse(field, false, error, (struct ocl_mutable_dispatch_config){__VA_ARGS__}))
#define FIXED(name, field, ...)                                                                    \
    OCL_VARIANT(name, refuse(OCL_DISPATCH(field), true, CL_INVALID_OPERATION,                      \
                             (struct ocl_mutable_dispatch_config){__VA_ARGS__}))
#define ARGUMENT(...)                                                                              \
    .num_args = 1, .arg_list = &(cl_mutable_dispatch_arg_khr)                                      \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

/* The legal update that comes first in the call is not kept either. */
static void second_of_two(void)
{
    ocl_require_mutable(OCL_DISPATCH(ARGUMENTS));

    const struct updatable made = finalized(0);
    const struct ocl_mutable_dispatch_config configs[] = {
        {made.config.command, .num_args = 1, .arg_list = &new_scalar},
        {made.config.command, ARGUMENT(99, 4, &other_value)}};

    ocl_check_refusal("clUpdateMutableCommandsKHR", ocl_update_launches(made.recorded, 2, configs),
                      CL_INVALID_ARG_INDEX);
    OCL_CHECK("unchanged") {
        ocl_replay_and_wait(made.recorded);
        ocl_assert_reports(&made.launch);
    }
}

static cl_int update(struct updatable made)
{
    return ocl_update_launches(made.recorded, 1, &made.config);
}

static cl_command_buffer_khr immutable(void)
{
    ocl_require_mutable(0);
    return ocl_finalize(ocl_new_command_buffer(queue, 0));
}

static cl_int update_in(cl_command_buffer_khr other)
{
    struct updatable made = finalized(0);

    made.recorded = other;
    return update(made);
}

static cl_int update_handle(cl_mutable_command_khr other)
{
    struct updatable made = finalized(0);

    made.config.command = other;
    return update(made);
}

static cl_int update_lists(cl_uint count, const cl_uint *types, bool with_list, bool with_config)
{
    const struct updatable made = finalized(0);
    const void *list[] = {with_config ? &made.config : NULL};

    return OCL_EXT(clUpdateMutableCommandsKHR)(made.recorded, count, types,
                                               with_list ? list : NULL);
}

static void calls(void)
{
    const cl_uint type = OCL_MUTABLE_DISPATCH_CONFIG, unknown = OCL_UNKNOWN_NAME;

    OCL_REFUSED("no_command_buffer", CL_INVALID_COMMAND_BUFFER_KHR, update_in, NULL);
    OCL_REFUSED("not_finalized", CL_INVALID_OPERATION, update, record(0));
    OCL_REFUSED("not_mutable", CL_INVALID_OPERATION, OCL_EXT(clUpdateMutableCommandsKHR),
                immutable(), 0, NULL, NULL);
    OCL_REFUSED("no_handle", CL_INVALID_MUTABLE_COMMAND_KHR, update_handle, NULL);
    OCL_REFUSED("handle_of_other_buffer", CL_INVALID_MUTABLE_COMMAND_KHR, update_handle,
                finalized(0).config.command);
    OCL_REFUSED("count_0", CL_INVALID_VALUE, update_lists, 0, &type, true, true);
    OCL_REFUSED("no_types", CL_INVALID_VALUE, update_lists, 1, NULL, true, true);
    OCL_REFUSED("unknown_type", CL_INVALID_VALUE, update_lists, 1, &unknown, true, true);
    OCL_REFUSED("no_configs", CL_INVALID_VALUE, update_lists, 1, &type, false, false);
    OCL_REFUSED("null_config", CL_INVALID_VALUE, update_lists, 1, &type, true, false);
    OCL_VARIANT("second_of_two", second_of_two());
}

static void command_buffer_errors_update(void)
{
    ocl_errors_of_clause("Mutable Commands");
    calls();
    FIXED("fixed_arguments", ARGUMENTS, .num_args = 1, .arg_list = &new_scalar);
    FIXED("fixed_offset", GLOBAL_OFFSET, .work_dim = 1, .global_work_offset = OCL_SIZES(1));
    FIXED("fixed_global_size", GLOBAL_SIZE, .work_dim = 1, .global_work_size = OCL_SIZES(12));
    FIXED("fixed_local_size", LOCAL_SIZE, .work_dim = 1, .local_work_size = OCL_SIZES(1));
    REFUSE("other_dimensions", OCL_DISPATCH(GLOBAL_SIZE), CL_INVALID_OPERATION, .work_dim = 2,
           .global_work_size = OCL_SIZES(24, 1));
    REFUSE("count_without_arguments", OCL_DISPATCH(ARGUMENTS), CL_INVALID_VALUE, .num_args = 1);
    REFUSE("arguments_without_count", OCL_DISPATCH(ARGUMENTS), CL_INVALID_VALUE,
           .arg_list = &new_scalar);
    REFUSE("count_without_pointers", OCL_DISPATCH(ARGUMENTS), CL_INVALID_VALUE, .num_svm_args = 1);
    REFUSE("argument_index", OCL_DISPATCH(ARGUMENTS), CL_INVALID_ARG_INDEX,
           ARGUMENT(OCL_SCRATCH_ARG + 1, 4, &other_value));
    REFUSE("argument_size", OCL_DISPATCH(ARGUMENTS), CL_INVALID_ARG_SIZE,
           ARGUMENT(OCL_SCALAR_ARG, 2, &other_value));
    ocl_errors_of_clause("Command-Buffer Queries");
    OCL_REFUSED("query_null", CL_INVALID_MUTABLE_COMMAND_KHR, OCL_EXT(clGetMutableCommandInfoKHR),
                NULL, OCL_DISPATCH(DIMENSIONS), 4, ocl_scratch(), NULL);
    OCL_REFUSED("query_unknown", CL_INVALID_VALUE, OCL_EXT(clGetMutableCommandInfoKHR),
                finalized(0).config.command, OCL_UNKNOWN_NAME, 64, ocl_scratch(), NULL);
    OCL_REFUSED("query_short", CL_INVALID_VALUE, OCL_EXT(clGetMutableCommandInfoKHR),
                finalized(0).config.command, OCL_DISPATCH(DIMENSIONS), 3, ocl_scratch(), NULL);
}

OCL_LIST_CASE(command_buffer_errors_update,
              "Updates that the recording does not allow are refused.")

OCL_CLAUSE("Mutable Commands")
OCL_COVERS("cl_khr_command_buffer_mutable_dispatch")
