#include "tracing.h"

#include "hash.h"
#include "text.h"
#include "trace_format.h"
#include "updates.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum { MAX_TRACE_BYTES = 1 << 30, MAX_CALLS = 50000, MAX_ANSWER_BYTES = 64 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool is_on;
static int file;
static uint64_t file_end, call_count;

static struct image {
    uint64_t handle;
    struct extent_context context;
} * images;
static size_t image_count;

/* Those that the host may write. A hash of 0 says that the contents were not there yet. */
static struct mapping {
    uint64_t address, hash;
    size_t length;
} * mappings;
static size_t mapping_count;

static struct written *written;
static size_t written_count;

bool tracing_is_on(void)
{
    return is_on;
}

/* Through the kernel, which stops at memory that is not there, where a copy would crash; a case may
 * overstate a size on purpose. The header comes last, so that a torn entry reads as the end. */
static void write_entry(struct entry entry, const struct bytes data[MAX_PARAMETERS])
{
    uint64_t end = file_end + sizeof entry;
    for (int i = 0; i < MAX_PARAMETERS; i++) {
        const long length = data[i].length && data[i].length <= MAX_ARGUMENT_BYTES &&
                                    lseek(file, (off_t)end, SEEK_SET) >= 0
                                ? syscall(SYS_write, file, data[i].start, data[i].length)
                                : 0;
        end += entry.lengths[i] = length > 0 ? length : 0;
    }
    if (end > MAX_TRACE_BYTES || call_count > MAX_CALLS)
        entry = (struct entry){.type = ENTRY_FULL};
    if (pwrite(file, &entry, sizeof entry, (off_t)file_end) != sizeof entry ||
        entry.type == ENTRY_FULL)
        is_on = false;
    file_end = end;
}

static struct extent_context image_of(const struct call *call)
{
    const int index = call_find(call, KIND_IMAGE);
    for (size_t i = image_count; index >= 0 && i--;)
        if (images[i].handle == call->words[index])
            return images[i].context;
    return (struct extent_context){0};
}

static void forget_written(uint64_t address)
{
    for (size_t i = 0; i < written_count; i++)
        if (written[i].is_drivers && written[i].start == pointer_of(address))
            written[i].length = 0;
}

/* With the mappings of it, and the outputs that lie in it. */
static void forget_allocation(uint64_t address)
{
    size_t length = 0;
    for (size_t i = 0; i < written_count; i++)
        if (written[i].is_drivers && written[i].start == pointer_of(address) &&
            written[i].length > length)
            length = written[i].length;
    for (size_t i = 0; i < written_count; i++)
        if ((uintptr_t)written[i].start - address < length)
            written[i].length = 0;
}

/* The length of the mapping that the call ends, if the host has changed it. */
static size_t end_mapping(const struct call *call)
{
    const int index = call_find(call, KIND_MAPPING);
    if (index < 0)
        return 0;
    if (call->function == CALL_clEnqueueUnmapMemObject)
        forget_written(call->words[index]);
    for (size_t i = mapping_count; i--;) {
        const struct mapping ended = mappings[i];
        if (ended.address != call->words[index])
            continue;
        mappings[i].address = 0;
        return ended.hash &&
                       ended.hash == hash_bytes(HASH_START, pointer_of(ended.address), ended.length)
                   ? 0
                   : ended.length;
    }
    return 0;
}

struct bytes tracing_pieces(const struct call *call, int index)
{
    const char *const *pieces = pointer_of(call->words[index]);
    const int sized = call_find(call, KIND_LENGTHS);
    const size_t *lengths = sized < 0 ? NULL : pointer_of(call->words[sized]);
    const enum role role = call_role(call, index);
    char *joined = NULL;
    size_t total = 0;
    for (size_t i = 0; pieces && i < extents_count(call, index) && pieces[i]; i++) {
        size_t length = lengths ? lengths[i] : 0;
        if (!length && role != ROLE_BINARY)
            length = strlen(pieces[i]) + (role == ROLE_NAMES);
        joined = resize(joined, total + length + 1, 1);
        memcpy(joined + total, pieces[i], length);
        total += length;
    }
    /* An empty source must not look like a missing one. */
    if (joined && !total && role == ROLE_SOURCE)
        joined[total++] = '\0';
    return (struct bytes){joined, total};
}

/* Returns the index of the argument whose data is to be freed, or -1. */
static int find_data(struct call *call)
{
    struct extent_context context = image_of(call);
    context.mapped = end_mapping(call);
    int copied = -1;
    for (int i = 0; i < call_arity(call); i++)
        if (kinds[call_kind(call, i)].extent == EXTENT_PIECES)
            call->data[i] = tracing_pieces(call, copied = i);
        else if (call_role(call, i) == ROLE_UPDATES)
            call->data[i] = updates_flatten(call, copied = i);
        else
            call->data[i] =
                (struct bytes){pointer_of(call->words[i]), extent_of_argument(call, i, context)};
    return copied;
}

static uint64_t write_call(const struct call *call)
{
    struct entry entry = {ENTRY_CALL, call->function, .number = call_count++};
    memcpy(entry.words, call->words, sizeof entry.words);
    if (is_on)
        write_entry(entry, call->data);
    return entry.number;
}

uint64_t tracing_enter(struct call *call)
{
    pthread_mutex_lock(&lock);
    const int copied = find_data(call);
    shared_memory_enter(call);
    for (size_t i = 0; call_freed(call, i); i++)
        forget_allocation(call_freed(call, i));
    const uint64_t number = write_call(call);
    if (copied >= 0)
        free((void *)call->data[copied].start);
    pthread_mutex_unlock(&lock);
    return number;
}

/* Without a place for it, only a missing object tells of an error. */
cl_int tracing_status(const struct call *call, uint64_t result)
{
    const enum kind returned = functions[call->function].result;
    const int index = call_find(call, KIND_STATUS_OUT);
    if (returned == KIND_STATUS || returned == KIND_NOTHING)
        return (cl_int)result;
    if (index >= 0 && call->words[index])
        return *(cl_int *)pointer_of(call->words[index]);
    return result ? CL_SUCCESS : CL_INVALID_VALUE;
}

static struct layout mapped_layout(const struct call *call)
{
    if (call->function != CALL_clEnqueueMapImage)
        return (struct layout){call->words[call->function == CALL_clEnqueueSVMMap ? 4 : 5], 1, 1, 0,
                               0};
    const struct extent_context image = image_of(call);
    return extents_region(image.image_type, image.pixel, call->data[5],
                          bytes_number(call->data[6], sizeof(size_t), 0),
                          bytes_number(call->data[7], sizeof(size_t), 0));
}

static void begin_mapping(const struct call *call, uint64_t address, size_t length)
{
    APPEND(written, written_count, (struct written){pointer_of(address), length, true, 0});
    if (!(call->words[call_find(call, KIND_MAP_FLAGS)] & ~(uint64_t)CL_MAP_READ))
        return;
    const bool ready = call->words[call_find(call, KIND_BOOL)] && length <= MAX_ARGUMENT_BYTES;
    APPEND(mappings, mapping_count,
           (struct mapping){
               address, ready ? hash_bytes(HASH_START, pointer_of(address), length) : 0, length});
}

/* Of up to 8 bytes that may be a device's, and then not there for the host. */
static uint64_t peek(struct bytes data)
{
    char bytes[sizeof(uint64_t)] = {0};
    if (data.length <= sizeof bytes)
        process_vm_readv(getpid(), &(struct iovec){bytes, data.length}, 1,
                         &(struct iovec){(void *)data.start, data.length}, 1, 0);
    return bytes_number((struct bytes){bytes, sizeof bytes}, data.length, 0);
}

static void note_success(const struct call *call, struct entry *entry)
{
    const struct function_info *function = &functions[call->function];
    if (function->result == KIND_IMAGE)
        APPEND(
            images, image_count,
            (struct image){entry->result, {extents_image_type(call), extents_pixel_size(call), 0}});
    /* The host may not touch a device's own memory. */
    if (function->result == KIND_SVM && entry->result &&
        call->function != CALL_clDeviceMemAllocINTEL)
        APPEND(written, written_count,
               (struct written){pointer_of(entry->result), call_allocated(call),
                                call->function != CALL_aligned_alloc, 0});
    if (call_find(call, KIND_MAP_FLAGS) >= 0) {
        entry->mapping = mapped_layout(call);
        begin_mapping(call, function->result == KIND_MAPPING ? entry->result : call->words[3],
                      layout_span(entry->mapping));
    }
    for (int i = 0; i < call_arity(call); i++) {
        const struct bytes data = call->data[i];
        if ((call_role(call, i) == ROLE_OUTPUT || call_kind(call, i) == KIND_PITCH_OUT) &&
            data.length && data.length <= MAX_ARGUMENT_BYTES)
            APPEND(written, written_count,
                   (struct written){(void *)data.start, data.length, false,
                                    call_kind(call, i) == KIND_COPY_OUT
                                        ? peek(data)
                                        : bytes_number(data, data.length, 0)});
    }
}

/* What is kept of a successful query's answer. For a program's binaries that is the binary itself,
 * if there is one device and the latest sizes were of that program. */
static struct bytes kept_answer(const struct call *call, struct bytes answer)
{
    static uint64_t sized_program, binary_size;
    if (call_asks_program(call, CL_PROGRAM_BINARY_SIZES) && answer.length) {
        sized_program = call->words[0];
        binary_size = bytes_number(answer, sizeof(size_t), 0);
    }
    if (!call_asks_program(call, CL_PROGRAM_BINARIES))
        return answer.length <= MAX_ANSWER_BYTES ? answer : (struct bytes){0};
    if (answer.length != sizeof(void *) || sized_program != call->words[0])
        return (struct bytes){0};
    return (struct bytes){pointer_of(bytes_number(answer, sizeof(void *), 0)), binary_size};
}

static void write_return(const struct call *call, uint64_t number, uint64_t result)
{
    struct entry entry = {ENTRY_RETURN, .number = number, .result = result,
                          .status = tracing_status(call, result)};
    struct bytes stored[MAX_PARAMETERS] = {{0}};
    for (int i = 0; i < call_arity(call); i++)
        if (call_role(call, i) == ROLE_NEW_OBJECTS || call_role(call, i) == ROLE_NUMBER_OUT)
            stored[i] = call->data[i];
        else if (call_kind(call, i) == KIND_ANSWER && entry.status == CL_SUCCESS)
            stored[i] = kept_answer(call, call->data[i]);
    if (entry.status == CL_SUCCESS)
        note_success(call, &entry);
    if (is_on)
        write_entry(entry, stored);
}

void tracing_leave(const struct call *call, uint64_t number, uint64_t result)
{
    pthread_mutex_lock(&lock);
    write_return(call, number, result);
    shared_memory_leave(call, result, tracing_status(call, result));
    pthread_mutex_unlock(&lock);
}

static void write_host_call(struct call call, uint64_t result)
{
    find_data(&call);
    write_return(&call, write_call(&call), result);
}

void tracing_start(const char *path, block_finder *find_block)
{
    file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (file < 0)
        die("cannot write %s: %s", path, strerror(errno));
    shared_memory_start(find_block, write_host_call);
    is_on = true;
}

void tracing_note_gap(void)
{
    pthread_mutex_lock(&lock);
    if (is_on)
        write_entry((struct entry){.type = ENTRY_GAP}, (struct bytes[MAX_PARAMETERS]){{0}});
    pthread_mutex_unlock(&lock);
}

uint64_t tracing_call_count(void)
{
    pthread_mutex_lock(&lock);
    const uint64_t count = call_count;
    pthread_mutex_unlock(&lock);
    return count;
}

void tracing_stop(const void *note, size_t length)
{
    pthread_mutex_lock(&lock);
    if (is_on)
        write_entry((struct entry){.type = ENTRY_NOTE},
                    (struct bytes[MAX_PARAMETERS]){{note, length}});
    is_on = false;
    pthread_mutex_unlock(&lock);
}

bool tracing_written(size_t age, struct written *found)
{
    pthread_mutex_lock(&lock);
    const bool exists = age < written_count;
    if (exists)
        *found = written[written_count - 1 - age];
    pthread_mutex_unlock(&lock);
    return exists;
}
