#include "objects.h"

#include "extents.h"
#include "handles.h"
#include "text.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Anything whose handle a kernel may get. */
struct object_record {
    int holds; /* as in an argument */
    atomic_long references;
};

static struct handles kernels = HANDLES_OF(struct kernel_record);
static struct handles objects = HANDLES_OF(struct object_record);
static atomic_long open_user_events;

static struct allocation *allocations;
static size_t allocation_count;
static pthread_mutex_t allocations_lock = PTHREAD_MUTEX_INITIALIZER;

const struct kernel_record *objects_kernel(cl_kernel handle)
{
    return handles_find(&kernels, (uintptr_t)handle);
}

bool objects_is_alive(uint64_t handle)
{
    const struct object_record *object = handles_find(&objects, handle);
    return object && object->references > 0;
}

bool objects_has_open_user_event(void)
{
    return open_user_events > 0;
}

struct allocation *objects_allocations(size_t *count)
{
    pthread_mutex_lock(&allocations_lock);
    *count = allocation_count;
    struct allocation *copy = allocate(allocation_count + 1, sizeof *copy);
    for (size_t i = 0; i < allocation_count; i++)
        copy[i] = allocations[i];
    pthread_mutex_unlock(&allocations_lock);
    return copy;
}

static void note_allocation(const struct call *call, uint64_t start)
{
    const cl_svm_mem_flags flags = call->function == CALL_clSVMAlloc ? call->words[1] : 0;
    const enum memory_kind kind = call->function == CALL_clHostMemAllocINTEL     ? MEMORY_HOST_USM
                                  : call->function == CALL_clDeviceMemAllocINTEL ? MEMORY_DEVICE_USM
                                  : call->function == CALL_clSharedMemAllocINTEL ? MEMORY_SHARED_USM
                                  : flags & CL_MEM_SVM_FINE_GRAIN_BUFFER         ? MEMORY_FINE_SVM
                                                                                 : MEMORY_SVM;
    pthread_mutex_lock(&allocations_lock);
    APPEND(allocations, allocation_count,
           (struct allocation){pointer_of(start), call_allocated(call), kind, call->words[0],
                               flags & CL_MEM_SVM_ATOMICS});
    pthread_mutex_unlock(&allocations_lock);
}

static void forget_allocations(struct call call)
{
    const int list = call_find(&call, KIND_SVMS);
    if (list >= 0)
        call.data[list] =
            (struct bytes){pointer_of(call.words[list]),
                           extent_of_argument(&call, list, (struct extent_context){0})};
    pthread_mutex_lock(&allocations_lock);
    for (size_t freed = 0; call_freed(&call, freed); freed++)
        for (size_t i = allocation_count; i--;)
            if ((uintptr_t)allocations[i].start == call_freed(&call, freed))
                allocations[i] = allocations[--allocation_count];
    pthread_mutex_unlock(&allocations_lock);
}

/* Before the driver can give the handle or the address to another thread. */
void objects_enter(const struct call *call)
{
    if (functions[call->function].effect != EFFECT_COUNTS)
        return;
    const char *name = functions[call->function].name;
    const int change = text_starts_with(name, "clRetain") - text_starts_with(name, "clRelease");
    const enum kind counted = call_kind(call, 0);
    struct object_record *object = handles_find(&objects, call->words[0]);
    if (!change)
        forget_allocations(*call);
    else if (object && (counted == KIND_MEM || counted == KIND_SAMPLER || counted == KIND_QUEUE))
        object->references += change;
}

static void set_bytes(struct bytes *kept, struct bytes data)
{
    free((void *)kept->start);
    *kept = (struct bytes){0};
    if (data.start && data.length)
        *kept =
            (struct bytes){memcpy(allocate(data.length, 1), data.start, data.length), data.length};
}

static void note_kernel(cl_kernel handle, cl_program owner, const struct kernel_record *original)
{
    struct kernel_record *record = handles_find_or_add(&kernels, (uintptr_t)handle);
    for (size_t i = 0; i < record->count; i++)
        set_bytes(&record->arguments[i].value, (struct bytes){0});
    size_t length = 0;
    cl_uint count = 0;
    clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, 0, NULL, &length);
    text_replace(&record->name, allocate(length + 1, 1));
    clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, length, record->name, NULL);
    clGetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    free(record->arguments);
    record->arguments = allocate(count + 1, sizeof *record->arguments);
    record->count = count;
    record->program = original ? original->program : owner;
    record->reaches_all = original && original->reaches_all;
    for (size_t i = 0; i < COUNT(record->indirect); i++)
        set_bytes(&record->indirect[i], original ? original->indirect[i] : (struct bytes){0});
    for (size_t i = 0; original && i < original->count && i < count; i++) {
        const struct kernel_argument *argument = &original->arguments[i];
        record->arguments[i] = (struct kernel_argument){argument->holds, .word = argument->word};
        set_bytes(&record->arguments[i].value, argument->value);
    }
}

static void note_kernels(const struct call *call)
{
    cl_program owner = pointer_of(call->words[0]);
    const cl_kernel *made = pointer_of(call->words[2]);
    size_t count = 0;
    clGetProgramInfo(owner, CL_PROGRAM_NUM_KERNELS, sizeof count, &count, NULL);
    for (size_t i = 0; made && i < count && i < call->words[1]; i++)
        note_kernel(made[i], owner, NULL);
}

static void note_value(struct kernel_argument *argument, struct bytes value)
{
    const uint64_t handle =
        value.start && value.length == sizeof(void *) ? bytes_number(value, value.length, 0) : 0;
    const struct object_record *object =
        objects_is_alive(handle) ? handles_find(&objects, handle) : NULL;
    argument->holds = !value.start ? HOLDS_LOCAL : object ? object->holds : HOLDS_VALUE;
    argument->word = value.start ? handle : value.length;
    set_bytes(&argument->value, value);
}

static void note_setting(const struct call *call)
{
    struct kernel_record *record = handles_find(&kernels, call->words[0]);
    const cl_uint which = call->words[1];
    const struct bytes value = {pointer_of(call->words[3]), call->words[2]};
    if (!record)
        return;
    if (call->function != CALL_clSetKernelExecInfo) {
        struct kernel_argument *argument =
            &record->arguments[which < record->count ? which : record->count];
        argument->holds = call_kind(call, 2) == KIND_SVM_IN ? HOLDS_POINTER : HOLDS_OTHER;
        argument->word = call->words[2];
        if (call->function == CALL_clSetKernelArg)
            note_value(argument, value);
    } else if (which == CL_KERNEL_EXEC_INFO_SVM_PTRS ||
               which == CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL) {
        set_bytes(&record->indirect[which != CL_KERNEL_EXEC_INFO_SVM_PTRS], value);
    } else {
        record->reaches_all |= bytes_number(value, sizeof(cl_bool), 0) != CL_FALSE;
    }
}

static void note_object(uint64_t handle, int holds)
{
    struct object_record *object = handles_find_or_add(&objects, handle);
    object->holds = holds;
    object->references = 1;
}

void objects_leave(const struct call *call, uint64_t result)
{
    const struct function_info *function = &functions[call->function];
    if (function->result == KIND_QUEUE || call->function == CALL_clCreatePipe)
        note_object(result, HOLDS_OTHER);
    else if (function->result == KIND_MEM || function->result == KIND_IMAGE)
        note_object(result, HOLDS_MEMORY);
    else if (function->result == KIND_SAMPLER)
        note_object(result, HOLDS_SAMPLER);
    else if (function->result == KIND_SVM && result)
        note_allocation(call, result);
    else if (call->function == CALL_clCreateKernel)
        note_kernel(pointer_of(result), pointer_of(call->words[0]), NULL);
    else if (call->function == CALL_clCloneKernel)
        note_kernel(pointer_of(result), NULL, objects_kernel(pointer_of(call->words[0])));
    else if (call->function == CALL_clCreateKernelsInProgram)
        note_kernels(call);
    else if (function->effect == EFFECT_SETS && call_kind(call, 0) == KIND_KERNEL)
        note_setting(call);
    else if (call->function == CALL_clCreateUserEvent)
        open_user_events++;
    else if (call->function == CALL_clSetUserEventStatus)
        open_user_events--;
}
