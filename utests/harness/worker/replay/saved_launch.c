#include "saved_launch.h"

#include "hash.h"
#include "saved_program.h"

enum { RANDOM_INTEGERS = 100, RANDOM_FLOAT_STEPS = 1 << 10 };
static const size_t corner[3];

static char *relocated(const struct saved_launch *launch, struct bytes data, bool backwards)
{
    char *copy = memcpy(ocl_alloc(data.length), data.start, data.length);
    for (size_t i = 0; i < launch->saved->memory_count; i++) {
        const struct live_memory *target = &launch->memories[i];
        const uintptr_t old = target->saved->address, present = (uintptr_t)target->pointer;
        const uintptr_t from = backwards ? present : old, to = backwards ? old : present;
        for (size_t word = 0; old && present && word < data.length / sizeof old; word++) {
            const uintptr_t offset = bytes_number(data, sizeof old, word) - from;
            if (offset < target->saved->bytes)
                ((uintptr_t *)copy)[word] = to + offset;
        }
    }
    return copy;
}

char *saved_launch_as_captured(const struct saved_launch *launch, struct bytes data)
{
    return relocated(launch, data, true);
}

static const char *load(const struct saved_launch *launch, const char *path, size_t bytes)
{
    const struct bytes stored = saved_file_contents(path);
    if (stored.length != bytes)
        ocl_fail("%s has %zu bytes, but the memory has %zu", path, stored.length, bytes);
    const char *contents = relocated(launch, stored, false);
    ocl_free((void *)stored.start);
    return contents;
}

/* The stored output belongs to these very numbers, so they depend on the memory's name alone. */
static const char *generate(const struct saved_memory *memory)
{
    const struct field byte = {0, &ocl_types[OCL_UCHAR]};
    const struct element_layout layout =
        memory->layout.count ? memory->layout : (struct element_layout){(void *)&byte, 1, 1};
    char *contents = ocl_alloc_zeroed(memory->bytes);
    uint64_t state = hash_text(HASH_START, memory->name), index = 0;
    for (size_t at = 0; memory->fill != FILL_ZERO && at + layout.stride <= memory->bytes;
         at += layout.stride)
        for (const struct field *field = layout.fields; field < layout.fields + layout.count;
             field++, index++) {
            const uint64_t random = ocl_random_from(&state);
            uint64_t element = 0;
            if (field->type->digits)
                ocl_put_value(field->type, &element, 0,
                              memory->fill == FILL_INDEX
                                  ? (ocl_real)index
                                  : (ocl_real)(random % RANDOM_FLOAT_STEPS) / RANDOM_FLOAT_STEPS);
            else
                ocl_put_bits(field->type, &element, 0,
                             memory->fill == FILL_INDEX ? index : random % RANDOM_INTEGERS);
            memcpy(contents + at + field->offset, &element, field->type->size);
        }
    return contents;
}

static bool is_usm(const struct saved_memory *memory)
{
    return memory->kind >= MEMORY_HOST_USM;
}

static void free_usm(cl_context context, void *memory)
{
    OCL_EXT(clMemBlockingFreeINTEL)(context, memory);
}

static void *allocate_shared(const struct saved_memory *memory)
{
    const bool is_fine = memory->kind == MEMORY_FINE_SVM;
    void *pointer = NULL;
    if (memory->kind == MEMORY_HOST_USM)
        OCL_CALL2(OCL_EXT(clHostMemAllocINTEL), pointer, ctx, NULL, memory->bytes, 0);
    else if (memory->kind == MEMORY_DEVICE_USM)
        OCL_CALL2(OCL_EXT(clDeviceMemAllocINTEL), pointer, ctx, device, NULL, memory->bytes, 0);
    else if (memory->kind == MEMORY_SHARED_USM)
        OCL_CALL2(OCL_EXT(clSharedMemAllocINTEL), pointer, ctx, device, NULL, memory->bytes, 0);
    if (is_usm(memory))
        return ocl_own_allocation(ctx, pointer, free_usm);
    ocl_require_svm(is_fine ? CL_DEVICE_SVM_FINE_GRAIN_BUFFER : CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    pointer = clSVMAlloc(ctx, CL_MEM_READ_WRITE | (is_fine ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0),
                         memory->bytes, 0);
    if (!pointer)
        ocl_fail("clSVMAlloc gave no memory for %zu bytes", memory->bytes);
    return pointer;
}

static cl_mem create_image(const struct saved_memory *memory)
{
    cl_image_desc shape = saved_image_description(memory->image_type, memory->region);
    cl_mem image;
    ocl_require_format(memory->access, memory->image_type, memory->format);
    if (memory->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        OCL_CREATE_BUFFER(shape.buffer, CL_MEM_READ_WRITE, memory->bytes, NULL);
    else
        ocl_require_image_size(shape.image_width, shape.image_height, shape.image_depth);
    OCL_CREATE_IMAGE(image, memory->access, &memory->format, &shape, NULL);
    return image;
}

static void copy_shared(const struct saved_memory *memory, void *to, const void *from)
{
    if (is_usm(memory))
        OCL_CALL(OCL_EXT(clEnqueueMemcpyINTEL), queue, CL_TRUE, to, from, memory->bytes, 0, NULL,
                 NULL);
    else
        OCL_CALL(clEnqueueSVMMemcpy, queue, CL_TRUE, to, from, memory->bytes, 0, NULL, NULL);
}

static void write_input(const struct live_memory *memory)
{
    if (memory->pointer)
        copy_shared(memory->saved, memory->pointer, memory->before);
    else if (memory->saved->kind == MEMORY_IMAGE)
        OCL_WRITE_IMAGE(memory->object, corner, memory->saved->region, memory->before);
    else
        OCL_CALL(clEnqueueWriteBuffer, queue, memory->object, CL_TRUE, 0, memory->saved->bytes,
                 memory->before, 0, NULL, NULL);
}

char *saved_launch_read(const struct live_memory *memory)
{
    if (!memory->pointer)
        return ocl_read(memory->object);
    char *contents = memset(ocl_alloc(memory->saved->bytes), OCL_POISON, memory->saved->bytes);
    copy_shared(memory->saved, contents, memory->pointer);
    return contents;
}

static void require_room(const struct saved_case *saved)
{
    double largest = 0, total = 0;
    for (size_t i = 0; i < saved->memory_count; i++) {
        largest = fmax(largest, (double)saved->memories[i].bytes);
        total += (double)saved->memories[i].bytes;
    }
    ocl_require_memory(largest, total);
}

struct saved_launch saved_launch_prepare(const struct saved_case *saved)
{
    require_room(saved);
    const struct saved_launch launch = {
        saved, saved_program_load(saved),
        ocl_alloc_zeroed((saved->memory_count + 1) * sizeof *launch.memories)};
    for (size_t i = 0; i < saved->memory_count; i++) {
        const struct saved_memory *memory = launch.memories[i].saved = &saved->memories[i];
        if (memory->kind == MEMORY_BUFFER)
            OCL_CREATE_BUFFER(launch.memories[i].object, CL_MEM_READ_WRITE, memory->bytes, NULL);
        else if (memory->kind == MEMORY_IMAGE)
            launch.memories[i].object = create_image(memory);
        else
            launch.memories[i].pointer = allocate_shared(memory);
    }
    for (size_t i = 0; i < saved->memory_count; i++) {
        const struct saved_memory *memory = &saved->memories[i];
        struct live_memory *live = &launch.memories[i];
        live->before =
            memory->fill_path ? load(&launch, memory->fill_path, memory->bytes) : generate(memory);
        live->expected = memory->expect_path ? load(&launch, memory->expect_path, memory->bytes)
                         : memory->expect == EXPECT_UNCHANGED ? live->before
                                                              : NULL;
        write_input(live);
    }
    saved_program_require(saved, launch.texts);
    return launch;
}

void saved_launch_restore(const struct saved_launch *launch)
{
    for (size_t i = 0; i < launch->saved->memory_count; i++)
        if (launch->memories[i].expected != launch->memories[i].before)
            write_input(&launch->memories[i]);
}

static void set_memory(cl_uint index, const struct saved_argument *argument,
                       const struct live_memory *memory)
{
    cl_mem object = memory->object;
    if (argument->size) {
        const size_t alignment = ocl_max(1, ocl_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8);
        const cl_buffer_region part = {argument->offset, argument->size};
        if (argument->offset % alignment)
            ocl_skip("needs a sub-buffer at byte %zu, and the device aligns them to %zu",
                     argument->offset, alignment);
        OCL_CALL2(clCreateSubBuffer, object, object, 0, CL_BUFFER_CREATE_TYPE_REGION, &part);
    }
    if (object)
        OCL_SET_ARG(index, sizeof(cl_mem), &object);
    else if (is_usm(memory->saved))
        OCL_CALL(OCL_EXT(clSetKernelArgMemPointerINTEL), kernel, index,
                 memory->pointer + argument->offset);
    else
        OCL_CALL(clSetKernelArgSVMPointer, kernel, index, memory->pointer + argument->offset);
}

static void set_argument(const struct saved_launch *launch, cl_uint index)
{
    const struct saved_argument *argument = &launch->saved->arguments[index];
    cl_sampler sampler;
    ocl_trying("argument %u of %s", index, launch->saved->path);
    if (argument->kind == ARGUMENT_VALUE) {
        OCL_SET_ARG(index, argument->value.length, relocated(launch, argument->value, false));
    } else if (argument->kind == ARGUMENT_LOCAL) {
        ocl_require_local_memory(argument->size);
        OCL_SET_ARG(index, argument->size, NULL);
    } else if (argument->kind == ARGUMENT_MEMORY) {
        set_memory(index, argument, &launch->memories[argument->memory]);
    } else {
        ocl_require_images();
        OCL_CALL2(clCreateSampler, sampler, ctx, argument->normalized, argument->addressing,
                  argument->filter);
        OCL_SET_ARG(index, sizeof(cl_sampler), &sampler);
    }
}

/* A kernel may reach these through addresses in other memory. */
static void declare_indirect(const struct saved_launch *launch, bool usm)
{
    void **pointers = ocl_alloc((launch->saved->memory_count + 1) * sizeof *pointers);
    size_t count = 0;
    for (size_t i = 0; i < launch->saved->memory_count; i++)
        if (launch->memories[i].saved->address && launch->memories[i].pointer &&
            is_usm(launch->memories[i].saved) == usm)
            pointers[count++] = launch->memories[i].pointer;
    if (count)
        OCL_CALL(clSetKernelExecInfo, kernel,
                 usm ? CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL : CL_KERNEL_EXEC_INFO_SVM_PTRS,
                 count * sizeof *pointers, pointers);
}

void saved_launch_set_kernel(const struct saved_launch *launch)
{
    const struct saved_case *saved = launch->saved;
    ocl_kernel(saved->kernel);
    const size_t count = OCL_QUERY(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
    if (count != saved->argument_count)
        ocl_fail("%s has %zu 'arg' lines, but the kernel takes %zu", saved->path,
                 saved->argument_count, count);
    if (saved->local[0])
        ocl_require_group_shape(saved->local[0], ocl_max(1, saved->local[1]),
                                ocl_max(1, saved->local[2]));
    for (cl_uint index = 0; index < count; index++)
        set_argument(launch, index);
    ocl_trying("%s", saved->path);
    declare_indirect(launch, false);
    declare_indirect(launch, true);
    memcpy(ocl_offsets, saved->offset, sizeof saved->offset);
}

void saved_launch_enqueue(const struct saved_launch *launch)
{
    const struct saved_case *saved = launch->saved;
    ocl_launch(kernel, saved->dimensions, saved->global, saved->local[0] ? saved->local : NULL);
}
