/* Faults in atomics, address spaces, pipes, device-side enqueue and the feature macros. */
#include "fault.h"

static struct prelude_fault built_in_faults[] = {
    {{.name = "c11_max_is_min"}, REDEFINE(atomic_fetch_max, (p, x), atomic_fetch_min(p, x))},
    {{.name = "c11_exchange_returns_new"},
     REDEFINE(atomic_exchange_explicit, (p, x, rest...), (atomic_store_explicit(p, x, rest), x))},
    {{.name = "seq_cst_load_is_stale"},
     REDEFINE(atomic_load_explicit, (p, order, scope),
              (order == memory_order_seq_cst
                   ? 0
                   : atomic_fetch_or_explicit(p, 0u, memory_order_relaxed, scope)))},
    {{.name = "flag_seen_before_message"}, REDEFINE(atomic_or, (p, x), 1)},
    {{.name = "c11_sub_adds"}, REDEFINE(atomic_fetch_sub, (p, x), atomic_fetch_add(p, x))},
    {{.name = "c11_min_takes_operand"}, REDEFINE(atomic_fetch_min, (p, x), atomic_exchange(p, x))},
    {{.name = "to_local_is_null"}, REDEFINE(to_local, (p), ((local int *)0))},
    {{.name = "generic_frexp_stores_nothing"}, REDEFINE(frexp, (x, p), (void)0)},
    {{.name = "atomic_initializer_lost"}, REDEFINE(ATOMIC_VAR_INIT, (x), 0)},
    {{.name = "pipe_reports_one_more"},
     REDEFINE(get_pipe_max_packets, (p), (get_pipe_max_packets(p) + 1))},
    {{.name = "pipe_reservation_too_large"},
     REDEFINE(reserve_write_pipe, (p, count), reserve_write_pipe(p, count + 1))},
    {{.name = "child_offset_dropped"}, REDEFINE(get_global_offset, (dimension), 0)},
    {{.name = "child_times_not_captured"},
     REDEFINE(capture_event_profiling_info, (event, name, times), (void)0)},
    {{.name = "version_1_1_macro_missing"}, "#undef CL_VERSION_1_1\n"},
    {{.name = "extension_macro_missing"}, "#undef cl_khr_byte_addressable_store\n"},
};

PRELUDE_FAULTS(built_in_faults)

FAULT(pipe_queries_swapped);
FAULT(default_queue_not_replaced);
FAULT(too_few_pipe_arguments);

static cl_icd_dispatch real;

static cl_int describe_pipe(cl_mem pipe, cl_pipe_info query, ANSWER_PARAMETERS)
{
    return real.clGetPipeInfo(pipe, query == CL_PIPE_MAX_PACKETS ? CL_PIPE_PACKET_SIZE : query,
                              ANSWER);
}

static cl_int keep_default_queue(cl_context context, cl_device_id device, cl_command_queue queue)
{
    (void)context, (void)device, (void)queue;
    return CL_SUCCESS;
}

static cl_int describe_device(cl_device_id device, cl_device_info query, ANSWER_PARAMETERS)
{
    if (query == CL_DEVICE_MAX_PIPE_ARGS)
        return answer_with(&(cl_uint){1}, sizeof(cl_uint), ANSWER);
    return real.clGetDeviceInfo(device, query, ANSWER);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    if (pipe_queries_swapped.on)
        table->clGetPipeInfo = describe_pipe;
    if (default_queue_not_replaced.on)
        table->clSetDefaultDeviceCommandQueue = keep_default_queue;
    if (too_few_pipe_arguments.on)
        table->clGetDeviceInfo = describe_device;
}
