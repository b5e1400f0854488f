/* Small faults in vendors' extensions and in kernels' attributes. */
#include "fault.h"

#include "../../api/extensions.h"

#include <string.h>

FAULT(bfloat_trunc_is_floor);
FAULT(group_size_hint_is_flat);
FAULT(recorded_read_drops_offset);

static cl_icd_dispatch real;
static cl_int (*real_read)(cl_command_buffer_khr, cl_command_queue, cl_mem, size_t, size_t, void *,
                           OCL_SYNC_POINTS);

static cl_program create(cl_context context, cl_uint count, const char **strings,
                         const size_t *lengths, cl_int *status)
{
    const char *prelude =
        bfloat_trunc_is_floor.on
            ? "#define trunc floor\n"
            : "#define work_group_size_hint(x, y, z) work_group_size_hint(x, y, 1)\n";
    return create_after_prelude(&real, prelude, context, count, strings, lengths, status);
}

static cl_int record_read(cl_command_buffer_khr into, cl_command_queue queue, cl_mem from,
                          size_t offset, size_t size, void *to, cl_uint waits,
                          const cl_sync_point_khr *wait_list, cl_sync_point_khr *point,
                          cl_mutable_command_khr *handle)
{
    return real_read(into, queue, from, offset < 8 ? 0 : offset, size, to, waits, wait_list, point,
                     handle);
}

static void *find_function(cl_platform_id of, const char *name)
{
    void *function = real.clGetExtensionFunctionAddressForPlatform(of, name);

    if (!function || strcmp(name, "clCommandReadBufferPOCL") != 0)
        return function;
    real_read = function;
    return record_read;
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    if (recorded_read_drops_offset.on)
        table->clGetExtensionFunctionAddressForPlatform = find_function;
    else
        table->clCreateProgramWithSource = create;
}
