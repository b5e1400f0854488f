#include "outputs.h"

#include "die.h"
#include "extent.h"
#include "host_memory.h"
#include "owned.h"

/* A piece is small enough to stay in the cache while a large object is poisoned. */
enum { POISON_PIECE_BYTES = 1 << 20, GUARD_BYTES = 256, GUARD_VALUE = 0xa5 };

struct output {
    enum { ON_HOST, IN_BUFFER, IN_IMAGE, IN_SVM } place;
    void *handle;
    uint64_t serial; /* the case may release it, and a later object get its handle */
    size_t bytes, guard_bytes;
    bool guard_checked; /* if so, nothing looks at the guard again unasked */
};

static struct output *outputs;
static size_t output_count;
static bool is_timed;
bool ocl_has_read_back;

void outputs_set_timed(bool timed)
{
    is_timed = timed;
}

static uint64_t present_serial(const struct output *output)
{
    return output->place == ON_HOST ? host_memory_serial(output->handle)
                                    : owned_serial(output->handle);
}

static bool still_exists(const struct output *output)
{
    return present_serial(output) == output->serial;
}

/* By plain writes: a fill or a kernel could be the very thing that the driver skips. */
static void write_bytes(const struct output *output, size_t start, size_t bytes, int value)
{
    const size_t piece = ocl_min(bytes, POISON_PIECE_BYTES);
    void *source = memset(ocl_alloc(piece), value, piece);
    for (size_t at = start; at < start + bytes; at += piece) {
        const size_t size = ocl_min(piece, start + bytes - at);
        if (output->place == IN_BUFFER)
            OCL_CALL(clEnqueueWriteBuffer, queue, output->handle, CL_FALSE, at, size, source, 0,
                     NULL, NULL);
        else
            OCL_CALL(clEnqueueSVMMemcpy, queue, CL_FALSE, (char *)output->handle + at, source, size,
                     0, NULL, NULL);
    }
    OCL_FINISH();
    ocl_free(source);
}

/* A piece is some of its slices, or of its rows if it has one slice. */
static void poison_image(cl_mem image)
{
    const struct extent extent = extent_of(image);
    const int axis = extent.region[2] > 1 ? 2 : 1;
    const size_t layers = extent.region[axis], layer_bytes = extent.bytes / layers;
    const size_t step = ocl_min(layers, ocl_divide_up(POISON_PIECE_BYTES, layer_bytes));
    void *source = memset(ocl_alloc(step * layer_bytes), OCL_POISON, step * layer_bytes);
    size_t origin[3] = {0}, region[3] = {extent.region[0], extent.region[1], extent.region[2]};
    for (; origin[axis] < layers; origin[axis] += step) {
        region[axis] = ocl_min(step, layers - origin[axis]);
        OCL_WRITE_IMAGE(image, origin, region, source);
    }
    OCL_FINISH();
    ocl_free(source);
}

static void poison(const struct output *output)
{
    if (output->place == ON_HOST)
        memset(output->handle, OCL_POISON, output->bytes);
    else if (output->place == IN_IMAGE)
        poison_image(output->handle);
    else
        write_bytes(output, 0, output->bytes, OCL_POISON);
}

void outputs_poison_again(void)
{
    for (const struct output *output = outputs; output < outputs + output_count; output++)
        if (still_exists(output))
            poison(output);
}

static struct output *find(const void *handle)
{
    for (size_t i = output_count; i--;)
        if (outputs[i].handle == handle && still_exists(&outputs[i]))
            return &outputs[i];
    return NULL;
}

static void *add(struct output output)
{
    output.serial = present_serial(&output);
    poison(&output);
    if (output.guard_bytes)
        write_bytes(&output, output.bytes, output.guard_bytes, GUARD_VALUE);
    if (!is_timed)
        APPEND(outputs, output_count, output);
    return output.handle;
}

cl_mem ocl_output(cl_mem object)
{
    struct output *known = find(object);
    if (known) {
        poison(known);
        known->guard_checked = false;
        return object;
    }
    /* An extension's call made it, and it must last until it is poisoned again. */
    if (!owned_serial(object) && !is_timed)
        OCL_CALL(clRetainMemObject, object);
    const struct extent extent = extent_of(object);
    return add((struct output){
        .place = extent.is_image ? IN_IMAGE : IN_BUFFER, .handle = object, .bytes = extent.bytes});
}

static size_t guard_for(size_t bytes)
{
    if (is_timed || !bytes)
        return 0;
    return bytes + GUARD_BYTES <= ocl_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) ? GUARD_BYTES : 0;
}

cl_mem ocl_output_buffer(size_t bytes)
{
    const size_t guard = guard_for(bytes);
    cl_mem buffer;
    OCL_CREATE_BUFFER(buffer, CL_MEM_READ_WRITE, bytes + guard, NULL);
    return add((struct output){
        .place = IN_BUFFER, .handle = buffer, .bytes = bytes, .guard_bytes = guard});
}

void *ocl_output_svm(cl_svm_mem_flags flags, size_t bytes)
{
    const size_t guard = guard_for(bytes);
    void *memory = clSVMAlloc(ctx, flags, bytes + guard, 0);
    if (!memory)
        ocl_fail("clSVMAlloc gave no memory for %zu bytes", bytes + guard);
    return add(
        (struct output){.place = IN_SVM, .handle = memory, .bytes = bytes, .guard_bytes = guard});
}

void *ocl_output_memory(void *memory, size_t bytes)
{
    return add((struct output){.place = ON_HOST, .handle = memory, .bytes = bytes});
}

void *ocl_output_host(size_t bytes)
{
    return ocl_output_memory(ocl_alloc(bytes), bytes);
}

bool outputs_any_on_device(void)
{
    for (const struct output *output = outputs; output < outputs + output_count; output++)
        if (output->place == IN_BUFFER || output->place == IN_IMAGE)
            return true;
    return false;
}

static void check_guard(struct output *output)
{
    output->guard_checked = true;
    unsigned char guard[GUARD_BYTES] = {0};
    if (output->place == IN_BUFFER)
        OCL_CALL((clEnqueueReadBuffer), queue, output->handle, CL_TRUE, output->bytes, sizeof guard,
                 guard, 0, NULL, NULL);
    else
        OCL_CALL(clEnqueueSVMMemcpy, queue, CL_TRUE, guard, (char *)output->handle + output->bytes,
                 sizeof guard, 0, NULL, NULL);
    size_t reach = sizeof guard;
    while (reach && guard[reach - 1] == GUARD_VALUE)
        reach--;
    if (reach)
        ocl_fail(
            "overrun: the guard after an output of %zu bytes has changed, up to %zu bytes past "
            "the output's end",
            output->bytes, reach);
}

size_t outputs_check_guard(cl_mem buffer)
{
    struct output *output = find(buffer);
    if (output && output->guard_bytes && !is_timed)
        check_guard(output);
    return output ? output->guard_bytes : 0;
}

static bool awaits_check(const struct output *output)
{
    return output->guard_bytes && !output->guard_checked && still_exists(output) &&
           owned_serial(queue);
}

static void check_guard_once(struct output *output)
{
    if (awaits_check(output))
        check_guard(output);
}

size_t outputs_count(void)
{
    return output_count;
}

void outputs_check_guards_from(size_t first)
{
    for (size_t i = first; i < output_count; i++)
        check_guard_once(&outputs[i]);
}

void outputs_peek_at_guards(void)
{
    for (struct output *output = outputs; output < outputs + output_count; output++)
        if (!is_timed && awaits_check(output) && !owned_has_open_user_event()) {
            check_guard(output);
            output->guard_checked = false;
        }
}

void outputs_end_case(void)
{
    is_timed = false;
    while (output_count)
        check_guard_once(&outputs[--output_count]);
}
