/* The entry points that make buffers, pipes and samplers, or ask about them. */
#include "utests/lib/misuse_arguments.h"

enum { SIZE = 100 };

static size_t buffer_size(void)
{
    return OCL_WRONG("size_0", CL_INVALID_BUFFER_SIZE, SIZE, 0);
}

/* No memory is given, so that a driver which accepts the size has nothing to copy. */
static bool is_too_large(size_t *size)
{
    *size = OCL_NUMBER(CL_INVALID_BUFFER_SIZE, 0,
                       {"size_over_limit", ocl_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) + 1},
                       {"largest_size", SIZE_MAX});
    return *size;
}

static void create_buffer(bool with_properties)
{
    /* The error for a buffer larger than its SVM is newer than most drivers of OpenCL 3.0. */
    const bool has_svm = ocl_has_version(3, 1) && ocl_device_number(CL_DEVICE_SVM_CAPABILITIES);
    OCL_EACH_MISUSE()
    {
        cl_mem_flags flags = 0;
        void *host = NULL;
        size_t size;
        if (has_svm && ocl_misuse("larger_than_svm", CL_INVALID_BUFFER_SIZE)) {
            flags = CL_MEM_USE_HOST_PTR;
            host = ocl_sample_svm();
            size = OCL_STATE_BYTES + 1;
        } else if (!is_too_large(&size)) {
            flags = ocl_creation_flags();
            host = ocl_creation_pointer(SIZE);
            size = buffer_size();
        }
        cl_mem made = with_properties
                          ? OCL_TRY_CREATOR(clCreateBufferWithProperties, OCL_THE_CONTEXT,
                                            ocl_memory_properties(), flags, size, host)
                          : OCL_TRY_CREATOR(clCreateBuffer, OCL_THE_CONTEXT, flags, size, host);
        if (made && host)
            OCL_ASSERT_BYTES(ocl_read(made), host, SIZE);
    }
}

static void create_sub_buffer(void)
{
    const size_t step = ocl_base_alignment();
    OCL_EACH_MISUSE()
    {
        cl_mem parent = ocl_viewed_buffer(4 * step);
        const cl_buffer_region region = {
            OCL_WRONG("misaligned", CL_MISALIGNED_SUB_BUFFER_OFFSET,
                      OCL_NUMBER(CL_INVALID_VALUE, step, {"starts_past_end", 4 * step}), 1),
            OCL_NUMBER(CL_INVALID_VALUE, OCL_ALSO("to_the_end", buffer_size(), 3 * step),
                       {"size_wraps_around", -step})};
        const cl_mem_flags flags =
            OCL_NUMBER(CL_INVALID_VALUE, ocl_view_flags(), {"view_with_use", CL_MEM_USE_HOST_PTR},
                       {"view_with_copy", CL_MEM_COPY_HOST_PTR});
        /* A size that wraps around is also too large for any buffer. */
        if (ocl_misuse("size_wraps_around", CL_INVALID_VALUE))
            ocl_tolerate(CL_INVALID_BUFFER_SIZE);
        OCL_TRY_CREATOR(clCreateSubBuffer, OCL_A_MEMORY(parent), flags,
                        OCL_NUMBER(CL_INVALID_VALUE, CL_BUFFER_CREATE_TYPE_REGION,
                                   {"unknown_type", OCL_UNKNOWN_NAME}),
                        OCL_NEEDED_VALUE("region", ocl_guarded_copy(&region, sizeof region)));
    }
}

static bool has_pipes(void)
{
    return !ocl_has_version(3, 0) || ocl_device_number(CL_DEVICE_PIPE_SUPPORT);
}

static void create_pipe(void)
{
    const bool offered = has_pipes();
    const cl_uint largest = ocl_device_number(CL_DEVICE_PIPE_MAX_PACKET_SIZE);
    OCL_EACH_MISUSE()
    {
        const cl_mem_flags flags = OCL_NUMBER(
            CL_INVALID_VALUE, OCL_ALSO("flags_0", CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS, 0),
            {"read_only", CL_MEM_READ_ONLY}, {"alloc", CL_MEM_ALLOC_HOST_PTR});
        ocl_due(offered ? CL_SUCCESS : CL_INVALID_OPERATION);
        OCL_TRY_CREATOR(clCreatePipe, OCL_THE_CONTEXT, ocl_flags(CL_INVALID_VALUE, flags),
                        OCL_NUMBER(CL_INVALID_PIPE_SIZE, 4, {"packet_of_0", 0},
                                   {"packet_over_limit", largest + 1}),
                        OCL_WRONG("no_packets", CL_INVALID_PIPE_SIZE, 8, 0),
                        OCL_WRONG("with_properties", CL_INVALID_VALUE, NULL,
                                  OCL_GUARDED(cl_pipe_properties, OCL_UNKNOWN_NAME, 1, 0)));
    }
}

static cl_mem any_pipe(void)
{
    if (has_pipes())
        return ocl_sample_pipe();
    ocl_due(CL_INVALID_MEM_OBJECT);
    return ocl_sample_buffer(ctx, 0);
}

static cl_context sampler_context(void)
{
    ocl_due_without(CL_DEVICE_IMAGE_SUPPORT);
    return OCL_THE_CONTEXT;
}

/* The neighbours of the defined values show a range check that is one off. */
static cl_addressing_mode addressing(void)
{
    return OCL_NUMBER(CL_INVALID_VALUE, CL_ADDRESS_CLAMP, {"addressing_0", 0},
                      {"addressing_before_first", CL_ADDRESS_NONE - 1},
                      {"addressing_after_last", CL_ADDRESS_MIRRORED_REPEAT + 1});
}

static cl_filter_mode filter(void)
{
    return OCL_NUMBER(CL_INVALID_VALUE, CL_FILTER_LINEAR, {"filter_0", 0},
                      {"filter_after_last", CL_FILTER_LINEAR + 1});
}

static const cl_sampler_properties *sampler_properties(void)
{
    const cl_sampler_properties last =
        OCL_NUMBER(CL_INVALID_VALUE, 0, {"unknown_property", OCL_UNKNOWN_NAME},
                   {"repeated_coordinates", CL_SAMPLER_NORMALIZED_COORDS},
                   {"repeated_addressing", CL_SAMPLER_ADDRESSING_MODE},
                   {"repeated_filter", CL_SAMPLER_FILTER_MODE});
    cl_sampler_properties list[9] = {CL_SAMPLER_NORMALIZED_COORDS,
                                     CL_TRUE,
                                     CL_SAMPLER_ADDRESSING_MODE,
                                     addressing(),
                                     CL_SAMPLER_FILTER_MODE,
                                     filter(),
                                     last};
    for (int i = 0; i < 6; i += 2)
        if (list[i] == last)
            list[7] = list[i + 1];
    if (ocl_misuse("empty_list", CL_SUCCESS))
        return OCL_GUARDED(cl_sampler_properties, 0);
    return OCL_ALSO("without_properties", ocl_guarded_copy(list, (last ? 9 : 7) * sizeof *list),
                    NULL);
}

static void CL_CALLBACK on_destruction(cl_mem object, void *data)
{
    (void)object, (void)data;
}

static void runtime_call_memory(void)
{
    ocl_errors_of_clause("Creating Buffer Objects");
    OCL_VARIANT("clCreateBuffer", create_buffer(false));
    ocl_next_variant_since(3, 0);
    OCL_VARIANT("clCreateBufferWithProperties", create_buffer(true));
    OCL_VARIANT("clCreateSubBuffer", create_sub_buffer());
    ocl_errors_of_clause("Memory Objects");
    OCL_COUNTING_VARIANTS(MemObject, CL_INVALID_MEM_OBJECT, ocl_sample_buffer(ctx, 0));
    OCL_CALL_VARIANT(clSetMemObjectDestructorCallback, OCL_A_MEMORY(ocl_sample_buffer(ctx, 0)),
                     OCL_NEEDED_VALUE("callback", on_destruction), NULL);
    OCL_CALL_VARIANT(clGetMemObjectInfo, OCL_A_MEMORY(ocl_sample_buffer(ctx, 0)),
                     OCL_THE_QUESTION(CL_MEM_SIZE, size_t));
    ocl_errors_of_clause("Pipes");
    ocl_next_variant_since(2, 0);
    OCL_VARIANT("clCreatePipe", create_pipe());
    ocl_next_variant_since(2, 0);
    OCL_CALL_VARIANT(clGetPipeInfo, OCL_A_MEMORY(any_pipe()),
                     OCL_THE_QUESTION(CL_PIPE_PACKET_SIZE, cl_uint));
    ocl_errors_of_clause("Sampler Objects");
    OCL_CREATOR_VARIANT(clCreateSampler, sampler_context(), CL_TRUE, addressing(), filter());
    ocl_next_variant_since(2, 0);
    OCL_CREATOR_VARIANT(clCreateSamplerWithProperties, sampler_context(), sampler_properties());
    OCL_COUNTING_VARIANTS(Sampler, CL_INVALID_SAMPLER, ocl_sample_sampler());
    OCL_CALL_VARIANT(clGetSamplerInfo,
                     OCL_NEEDED("sampler", CL_INVALID_SAMPLER, ocl_sample_sampler()),
                     OCL_THE_QUESTION(CL_SAMPLER_FILTER_MODE, cl_filter_mode));
}

OCL_LIST_CASE(runtime_call_memory,
              "Makes each call on buffers, pipes and samplers, rightly and wrongly.")

OCL_CLAUSE("Creating Buffer Objects; Pipes; Memory Objects; Sampler Objects")
