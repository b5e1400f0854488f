/* The errors of clUpdateMutableCommandsKHR, and of the queries of a recorded launch. */
#include "utests/lib/mutable_launch.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

#define FIELD(name) CL_MUTABLE_DISPATCH_##name##_KHR

struct updatable {
    cl_command_buffer_khr recorded;
    struct ocl_reported_launch launch;
    struct ocl_mutable_dispatch_config config; /* a legal one, if arguments can be updated */
};

static const cl_uint other_value = 22;
static const cl_mutable_dispatch_arg_khr new_scalar = {OCL_SCALAR_ARG, 4, &other_value};

static struct updatable record(cl_bitfield flags, cl_bitfield fields)
{
    ocl_require_mutable(fields);

    struct updatable made = {ocl_new_command_buffer(queue, flags),
                             ocl_new_reported_launch(1, ocl_buffer_kinds),
                             {.num_args = 1, .arg_list = &new_scalar}};
    made.config.command = ocl_record_mutable(&made.launch, made.recorded, fields);
    return made;
}

static struct updatable finalized(cl_bitfield fields)
{
    const struct updatable made = record(CL_COMMAND_BUFFER_MUTABLE_KHR, fields);

    ocl_finalize(made.recorded);
    return made;
}

static void check_unchanged(const struct updatable *made)
{
    OCL_CHECK("unchanged") {
        OCL_WAIT_FOR(ocl_replay(made->recorded, NULL));
        ocl_assert_reports(&made->launch);
    }
}

static void refuse(cl_bitfield fields, cl_int error, struct ocl_mutable_dispatch_config config)
{
    const struct updatable made = finalized(fields);

    config.command = made.config.command;
    ocl_check_refusal("clUpdateMutableCommandsKHR", ocl_update_launches(made.recorded, 1, &config),
                      error);
}
#define REFUSE(name, fields, error, ...)                                                           \
    OCL_VARIANT(name, refuse(fields, error, (struct ocl_mutable_dispatch_config){__VA_ARGS__}))
#define ARGUMENT(...)                                                                              \
    .num_args = 1, .arg_list = &(cl_mutable_dispatch_arg_khr)                                      \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

/* The legal update that comes first in the call is not kept either. */
static void second_of_two(void)
{
    const struct updatable made = finalized(FIELD(ARGUMENTS));
    const struct ocl_mutable_dispatch_config configs[] = {
        made.config, {made.config.command, ARGUMENT(99, 4, &other_value)}};

    ocl_check_refusal("clUpdateMutableCommandsKHR", ocl_update_launches(made.recorded, 2, configs),
                      CL_INVALID_ARG_INDEX);
    check_unchanged(&made);
}

static cl_int update(struct updatable made)
{
    return ocl_update_launches(made.recorded, 1, &made.config);
}

static cl_int update_immutable(cl_bitfield fields)
{
    const struct updatable made = record(0, fields);

    ocl_finalize(made.recorded);
    return update(made);
}

static cl_int update_in(cl_command_buffer_khr other)
{
    struct updatable made = finalized(FIELD(ARGUMENTS));

    made.recorded = other;
    return update(made);
}

static cl_int update_handle(cl_mutable_command_khr other)
{
    struct updatable made = finalized(FIELD(ARGUMENTS));

    made.config.command = other;
    return update(made);
}

static cl_int update_lists(cl_uint count, const cl_uint *types, bool with_list, bool with_config)
{
    const struct updatable made = finalized(FIELD(ARGUMENTS));
    const void *list[] = {with_config ? &made.config : NULL};

    return OCL_EXT(clUpdateMutableCommandsKHR)(made.recorded, count, types,
                                               with_list ? list : NULL);
}

static void calls(void)
{
    const cl_uint type = OCL_MUTABLE_DISPATCH_CONFIG, unknown = OCL_UNKNOWN_NAME;

    OCL_REFUSED("no_command_buffer", CL_INVALID_COMMAND_BUFFER_KHR, update_in, NULL);
    OCL_REFUSED("not_finalized", CL_INVALID_OPERATION, update,
                record(CL_COMMAND_BUFFER_MUTABLE_KHR, FIELD(ARGUMENTS)));
    OCL_REFUSED("not_mutable", CL_INVALID_OPERATION, update_immutable, FIELD(ARGUMENTS));
    OCL_REFUSED("no_handle", CL_INVALID_MUTABLE_COMMAND_KHR, update_handle, NULL);
    OCL_REFUSED("handle_of_other_buffer", CL_INVALID_MUTABLE_COMMAND_KHR, update_handle,
                finalized(FIELD(ARGUMENTS)).config.command);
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
    REFUSE("fixed_arguments", FIELD(GLOBAL_OFFSET), CL_INVALID_OPERATION, .num_args = 1,
           .arg_list = &new_scalar);
    REFUSE("fixed_offset", FIELD(ARGUMENTS), CL_INVALID_OPERATION, .work_dim = 1,
           .global_work_offset = OCL_SIZES(1));
    REFUSE("fixed_global_size", FIELD(ARGUMENTS), CL_INVALID_OPERATION, .work_dim = 1,
           .global_work_size = OCL_SIZES(12));
    REFUSE("fixed_local_size", FIELD(ARGUMENTS), CL_INVALID_OPERATION, .work_dim = 1,
           .local_work_size = OCL_SIZES(1));
    REFUSE("other_dimensions", FIELD(GLOBAL_SIZE), CL_INVALID_OPERATION, .work_dim = 2,
           .global_work_size = OCL_SIZES(24, 1));
    REFUSE("count_without_arguments", FIELD(ARGUMENTS), CL_INVALID_VALUE, .num_args = 1);
    REFUSE("arguments_without_count", FIELD(ARGUMENTS), CL_INVALID_VALUE, .arg_list = &new_scalar);
    REFUSE("count_without_pointers", FIELD(ARGUMENTS), CL_INVALID_VALUE, .num_svm_args = 1);
    REFUSE("argument_index", FIELD(ARGUMENTS), CL_INVALID_ARG_INDEX,
           ARGUMENT(OCL_SCRATCH_ARG + 1, 4, &other_value));
    REFUSE("argument_size", FIELD(ARGUMENTS), CL_INVALID_ARG_SIZE,
           ARGUMENT(OCL_SCALAR_ARG, 2, &other_value));
    ocl_errors_of_clause("Command-Buffer Queries");
    OCL_REFUSED("query_null", CL_INVALID_MUTABLE_COMMAND_KHR, OCL_EXT(clGetMutableCommandInfoKHR),
                NULL, FIELD(DIMENSIONS), 4, ocl_scratch(), NULL);
    OCL_REFUSED("query_unknown", CL_INVALID_VALUE, OCL_EXT(clGetMutableCommandInfoKHR),
                finalized(FIELD(ARGUMENTS)).config.command, OCL_UNKNOWN_NAME, 64, ocl_scratch(),
                NULL);
    OCL_REFUSED("query_short", CL_INVALID_VALUE, OCL_EXT(clGetMutableCommandInfoKHR),
                finalized(FIELD(ARGUMENTS)).config.command, FIELD(DIMENSIONS), 3, ocl_scratch(),
                NULL);
}

OCL_LIST_CASE(command_buffer_errors_update,
              "Updates that the recording does not allow are refused.")

OCL_CLAUSE("Mutable Commands")
OCL_COVERS("cl_khr_command_buffer_mutable_dispatch")
