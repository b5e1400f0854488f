#include "utests/lib/pointers.h"

#include "utests/lib/queueing.h"

size_t ocl_largest_type(void)
{
    return ocl_has_int64() ? sizeof(cl_long16) : sizeof(cl_int16);
}

/* Releases run outside the case, where OCL_EXT could neither skip nor fail. */
static ocl_clMemBlockingFreeINTEL_fn blocking_free;

static void free_usm(cl_context context, void *memory)
{
    blocking_free(context, memory);
}

void *ocl_own_usm(void *memory)
{
    blocking_free = OCL_EXT(clMemBlockingFreeINTEL);
    return memory ? ocl_own_allocation(ctx, memory, free_usm) : NULL;
}

void *ocl_allocate_usm(const struct ocl_memory_kind *kind, const cl_properties *properties,
                       size_t size, cl_uint alignment, cl_int *status)
{
    void *memory;

    ocl_require_kind(kind);
    if (kind->usm_type == CL_MEM_TYPE_HOST_INTEL)
        memory = OCL_EXT(clHostMemAllocINTEL)(ctx, properties, size, alignment, status);
    else if (kind->usm_type == CL_MEM_TYPE_DEVICE_INTEL)
        memory = OCL_EXT(clDeviceMemAllocINTEL)(ctx, device, properties, size, alignment, status);
    else
        memory = OCL_EXT(clSharedMemAllocINTEL)(ctx, device, properties, size, alignment, status);
    return ocl_own_usm(memory);
}

static void adopt(struct ocl_memory *memory, void *pointer)
{
    OCL_ASSERTM(pointer, "the allocation returned NULL");
    memory->host = ocl_pitched(pointer, 1, memory->size, 0, 0);
    memory->address = (uintptr_t)pointer;
    ocl_write_model(memory);
}

static void create_svm(struct ocl_memory *memory)
{
    ocl_require_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    adopt(memory, clSVMAlloc(ctx, memory->flags | memory->kind->flags, memory->size[0], 0));
}

static void create_system(struct ocl_memory *memory)
{
    adopt(memory, ocl_alloc(memory->size[0]));
}

static void create_usm(struct ocl_memory *memory)
{
    void *pointer;

    OCL_CALL2(ocl_allocate_usm, pointer, memory->kind, NULL, memory->size[0], 0);
    adopt(memory, pointer);
}

static void create_addressed(struct ocl_memory *memory)
{
    const cl_mem_properties properties[] = {CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0};

    /* The drafts before 1.0.2 have other constants and another function. */
    ocl_require_revision("cl_ext_buffer_device_address", 1, 0, 2);
    OCL_CALL2(clCreateBufferWithProperties, memory->object, ctx, properties,
              memory->flags | CL_MEM_COPY_HOST_PTR, memory->size[0], memory->expected.start);
    memory->address = OCL_QUERY(clGetMemObjectInfo, memory->object, CL_MEM_DEVICE_ADDRESS_EXT);
    OCL_ASSERT(memory->address != 0);
}

#define SVM                                                                                        \
    .guarded = true, .copy = CL_COMMAND_SVM_MEMCPY, .fill = CL_COMMAND_SVM_MEMFILL,                \
    .covers = "OpenCL_2.0"
#define FINE(capability) SVM, .svm_capability = CL_DEVICE_SVM_##capability, .unmapped_access = true
#define USM(type, query)                                                                           \
    create_usm, .guarded = true, .copy = CL_COMMAND_MEMCPY_INTEL,                                  \
                .fill = CL_COMMAND_MEMFILL_INTEL, .covers = "cl_intel_unified_shared_memory",      \
                .usm_query = CL_DEVICE_##query##_MEM_CAPABILITIES_INTEL,                           \
                .usm_type = CL_MEM_TYPE_##type##_INTEL

const struct ocl_memory_kind ocl_svm_kinds[] = {
    {"svm", create_svm, SVM},
    {"svm_fine", create_svm, CL_MEM_SVM_FINE_GRAIN_BUFFER, FINE(FINE_GRAIN_BUFFER)},
    {"svm_atomic", create_svm, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS, FINE(ATOMICS)},
    {"svm_system", create_system, FINE(FINE_GRAIN_SYSTEM)},
    {"usm_host", USM(HOST, HOST), .unmapped_access = true},
    {"usm_device", USM(DEVICE, DEVICE)},
    {"usm_shared", USM(SHARED, SINGLE_DEVICE_SHARED), .unmapped_access = true},
};

const struct ocl_memory_kind ocl_addressed_kind = {"addressed", create_addressed,
                                                   .covers = "cl_ext_buffer_device_address"};

void ocl_set_memory_argument(cl_uint index, const struct ocl_memory *memory, size_t offset)
{
    if (!memory->address)
        OCL_ARG(index, memory->object);
    else if (memory->object)
        OCL_CALL(OCL_EXT(clSetKernelArgDevicePointerEXT), kernel, index, memory->address + offset);
    else if (memory->kind->usm_type)
        OCL_CALL(OCL_EXT(clSetKernelArgMemPointerINTEL), kernel, index,
                 memory->host.start + offset);
    else
        OCL_CALL(clSetKernelArgSVMPointer, kernel, index, memory->host.start + offset);
}

void ocl_increment_at(const struct ocl_memory *memory, size_t offset)
{
    OCL_CREATE_KERNEL_FROM_FILE("pointers", "increment");
    ocl_set_memory_argument(0, memory, offset);
    globals[0] = OCL_STATE_WORDS;
    locals[0] = 1;
    OCL_NDRANGE(1);
    for (size_t i = 0; i < OCL_STATE_WORDS; i++)
        ((cl_uint *)(memory->expected.start + offset))[i]++;
}

static cl_kernel_exec_info flag_that_allows(const struct ocl_memory_kind *kind)
{
    switch (kind->usm_type) {
    case CL_MEM_TYPE_HOST_INTEL:
        return CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL;
    case CL_MEM_TYPE_DEVICE_INTEL:
        return CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL;
    case CL_MEM_TYPE_SHARED_INTEL:
        return CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL;
    default:
        return CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM;
    }
}

static void allow_access(const struct ocl_memory *memory, int means)
{
    const struct ocl_memory *whole = ocl_whole_of(memory);
    const size_t offset = means == OCL_BY_START ? 0 : whole->size[0] / 2;

    if (means == OCL_BY_FLAG)
        OCL_CALL(clSetKernelExecInfo, kernel, flag_that_allows(memory->kind), sizeof(cl_bool),
                 &(cl_bool){CL_TRUE});
    else if (memory->object)
        OCL_CALL(clSetKernelExecInfo, kernel, CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT, sizeof(cl_ulong),
                 &(cl_ulong){whole->address + offset});
    else
        OCL_CALL(clSetKernelExecInfo, kernel,
                 memory->kind->usm_type ? CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL
                                        : CL_KERNEL_EXEC_INFO_SVM_PTRS,
                 sizeof(void *), &(void *){whole->host.start + offset});
}

void ocl_check_linked_list(const struct ocl_memory_kind *kind, int means)
{
    enum { NODES = 20 };
    struct node {
        uintptr_t next;
        cl_uint value;
    } * nodes[NODES];
    const struct ocl_memory *halves[] = {ocl_track_buffer(kind, NODES * sizeof **nodes),
                                         ocl_track_buffer(kind, NODES * sizeof **nodes)};

    if (ocl_device_number(CL_DEVICE_ADDRESS_BITS) != CHAR_BIT * sizeof(void *))
        ocl_skip_for_machine("the device's pointers have another size than the host's");
    for (size_t i = 0; i < NODES; i++) {
        nodes[i] = (struct node *)halves[i % 2]->expected.start + i;
        nodes[i]->next =
            i + 1 < NODES ? halves[(i + 1) % 2]->address + (i + 1) * sizeof **nodes : 0;
    }
    ocl_write_model(halves[0]);
    ocl_write_model(halves[1]);

    OCL_CREATE_KERNEL_FROM_FILE("pointers", "walk");
    ocl_set_memory_argument(0, halves[0], 0);
    allow_access(halves[1], means);
    globals[0] = locals[0] = 1;
    OCL_NDRANGE(1);
    for (size_t i = 1; i < NODES; i++)
        nodes[i]->value += nodes[i - 1]->value * 31;
    ocl_assert_memory(halves[0]);
    ocl_assert_memory(halves[1]);
}
