#include "utests/lib/misuse_arguments.h"

cl_uint ocl_wait_count(void)
{
    return OCL_ALSO("without_events",
                    OCL_WRONG("list_without_count", CL_INVALID_EVENT_WAIT_LIST, 2, 0), 0);
}

const cl_event *ocl_wait_list(void)
{
    if (ocl_misuse("without_events", CL_SUCCESS) ||
        ocl_misuse("count_without_list", CL_INVALID_EVENT_WAIT_LIST))
        return NULL;
    cl_context context = OCL_WRONG("foreign_event", CL_INVALID_CONTEXT, ctx, ocl_foreign_context());
    cl_event *list = OCL_GUARDED(cl_event, ocl_open_gate(ocl_new_gate(ctx)), NULL);
    if (!ocl_misuse("null_in_list", CL_INVALID_EVENT_WAIT_LIST))
        list[1] = ocl_open_gate(ocl_new_gate(context));
    return list;
}

cl_event *ocl_event_place(void)
{
    return OCL_ALSO("without_events", ocl_watched_event(), NULL);
}

cl_mem_flags ocl_creation_flags(void)
{
    enum { USE = CL_MEM_USE_HOST_PTR, COPY = CL_MEM_COPY_HOST_PTR, ALLOC = CL_MEM_ALLOC_HOST_PTR };
    const cl_mem_flags access =
        OCL_NUMBER(CL_INVALID_VALUE, CL_MEM_READ_ONLY,
                   {"read_and_write_only", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY},
                   {"read_write_and_read_only", CL_MEM_READ_WRITE | CL_MEM_READ_ONLY},
                   {"read_write_and_write_only", CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY});
    const cl_mem_flags host_access =
        OCL_NUMBER(CL_INVALID_VALUE, 0,
                   {"host_read_and_write_only", CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY},
                   {"host_read_only_and_none", CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS},
                   {"host_write_only_and_none", CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS});
    cl_mem_flags source =
        OCL_NUMBER(CL_SUCCESS, COPY, {"alloc_and_copy", ALLOC | COPY}, {"without_pointer", 0});
    source = OCL_NUMBER(CL_INVALID_VALUE, source, {"use_and_alloc", USE | ALLOC},
                        {"use_and_copy", USE | COPY});
    source = OCL_NUMBER(CL_INVALID_HOST_PTR, source, {"use_null", USE}, {"unwanted_pointer", 0},
                        {"alloc_with_pointer", ALLOC});
    return ocl_flags(CL_INVALID_VALUE, access | host_access | source);
}

void *ocl_creation_pointer(size_t bytes)
{
    if (ocl_misuse("without_pointer", CL_SUCCESS) || ocl_misuse("use_null", CL_INVALID_HOST_PTR) ||
        ocl_misuse("copy_null", CL_INVALID_HOST_PTR))
        return NULL;
    /* An object that is wrongly made to use the memory would outlive a guarded block. */
    return ocl_is_misuse() ? ocl_scratch() : ocl_guarded(bytes);
}

const cl_mem_properties *ocl_memory_properties(void)
{
    if (ocl_misuse("unknown_property", CL_INVALID_PROPERTY))
        return OCL_GUARDED(cl_mem_properties, OCL_UNKNOWN_NAME, 1, 0);
    return OCL_ALSO("without_properties", OCL_GUARDED(cl_mem_properties, 0), NULL);
}

static const struct view_flags {
    const char *name;
    cl_mem_flags parent, view;
    cl_int error;
} views[] = {
    {"write_only_to_read_write", CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE, CL_INVALID_VALUE},
    {"write_only_to_read_only", CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY, CL_INVALID_VALUE},
    {"read_only_to_read_write", CL_MEM_READ_ONLY, CL_MEM_READ_WRITE, CL_INVALID_VALUE},
    {"read_only_to_write_only", CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_INVALID_VALUE},
    {"host_write_to_read", CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY, CL_INVALID_VALUE},
    {"host_read_to_write", CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY, CL_INVALID_VALUE},
    {"host_none_to_read", CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY, CL_INVALID_VALUE},
    {"host_none_to_write", CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_WRITE_ONLY, CL_INVALID_VALUE},
    {"view_with_alloc", 0, CL_MEM_ALLOC_HOST_PTR, CL_INVALID_VALUE},
    {"read_write_to_read_only", CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_SUCCESS},
    {"read_only_kept", CL_MEM_READ_ONLY, CL_MEM_READ_ONLY, CL_SUCCESS},
    {"host_read_to_none", CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_NO_ACCESS, CL_SUCCESS},
    {"host_write_to_none", CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_NO_ACCESS, CL_SUCCESS},
};

static struct view_flags tried_view(void)
{
    for (size_t i = 0; i < OCL_COUNT(views); i++)
        if (ocl_misuse(views[i].name, views[i].error))
            return views[i];
    return (struct view_flags){0};
}

cl_mem ocl_viewed_buffer(size_t bytes)
{
    cl_mem buffer;
    OCL_CREATE_BUFFER(buffer, tried_view().parent, bytes, NULL);
    return buffer;
}

cl_mem_flags ocl_view_flags(void)
{
    return tried_view().view;
}

cl_map_flags ocl_map_flags(void)
{
    return ocl_flags(
        CL_INVALID_VALUE,
        OCL_NUMBER(CL_INVALID_VALUE, CL_MAP_WRITE,
                   {"read_and_invalidate", CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION},
                   {"write_and_invalidate", CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION}));
}

size_t ocl_pattern_size(void)
{
    return OCL_NUMBER(CL_INVALID_VALUE, 4, {"pattern_of_0", 0}, {"pattern_of_12", 12},
                      {"pattern_of_256", 256});
}

const void *ocl_pattern_bytes(void)
{
    const size_t size = ocl_pattern_size();
    return OCL_NEEDED_VALUE("pattern", memset(ocl_guarded(size), OCL_FRESH, size));
}

size_t ocl_fill_size(void)
{
    return OCL_NUMBER(CL_INVALID_VALUE, 24, {"pattern_of_256", 256}, {"uneven_size", 6});
}

cl_uint ocl_argument_index(void)
{
    return OCL_NUMBER(CL_INVALID_ARG_INDEX, 0, {"index_past_end", 1},
                      {"largest_index", CL_UINT_MAX});
}

cl_context ocl_context_of_device(void)
{
    cl_context context = ctx;
    if (ocl_can_partition(CL_DEVICE_PARTITION_BY_COUNTS) &&
        ocl_misuse("foreign_device", CL_INVALID_DEVICE)) {
        cl_device_id part = ocl_sample_sub_device();
        OCL_CALL2(clCreateContext, context, NULL, 1, &part, NULL, NULL);
    }
    return context;
}
