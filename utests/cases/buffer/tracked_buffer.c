#include "tracked_buffer.h"

static const struct {
    const char *name;
    cl_mem_flags flags;
    size_t misalignment;
    bool sub;
} kinds[BUFFER_KINDS] = {
    [BUFFER_PLAIN] = {"plain", .flags = CL_MEM_COPY_HOST_PTR},
    [BUFFER_USE_HOST] = {"use_host", .flags = CL_MEM_USE_HOST_PTR},
    [BUFFER_USE_HOST_UNALIGNED] = {"use_host_unaligned", CL_MEM_USE_HOST_PTR, .misalignment = 1},
    [BUFFER_ALLOC_HOST] = {"alloc_host", .flags = CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR},
    [BUFFER_SUB] = {"sub", CL_MEM_COPY_HOST_PTR, .sub = true},
    [BUFFER_SUB_USE_HOST] = {"sub_use_host", CL_MEM_USE_HOST_PTR, .sub = true},
};

const char *buffer_kind_name(enum buffer_kind kind)
{
    return kinds[kind].name;
}

void declare_buffer_kinds(void)
{
    for (int kind = 0; kind < BUFFER_KINDS; kind++)
        OCL_UTEST(kinds[kind].name, .axes = {kind});
}

void declare_buffer_pairs(void)
{
    for (int from = 0; from < BUFFER_KINDS; from++)
        for (int to = 0; to < BUFFER_KINDS; to++)
            if (from == to || from == BUFFER_PLAIN || to == BUFFER_PLAIN)
                OCL_UTEST(ocl_format("%s_to_%s", kinds[from].name, kinds[to].name),
                          .axes = {from, to});
}

size_t sub_buffer_margin(void)
{
    const size_t alignment =
        ocl_max(1, ocl_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / CHAR_BIT);

    return (ocl_divide_up(512, alignment) | 1) * alignment;
}

static struct tracked_buffer track_whole_buffer(enum buffer_kind kind, size_t size)
{
    struct tracked_buffer buffer = {
        .size = size, .whole_size = size, .expected = ocl_random_bytes(size)};

    if (kinds[kind].flags & CL_MEM_USE_HOST_PTR) {
        const size_t skipped = kinds[kind].misalignment;

        buffer.host = (uint8_t *)ocl_alloc(skipped + size) + skipped;
        memcpy(buffer.host, buffer.expected, size);
    }
    OCL_CREATE_BUFFER(buffer.object, kinds[kind].flags, size,
                      buffer.host ? buffer.host : buffer.expected);
    buffer.whole = buffer.object;
    return buffer;
}

struct tracked_buffer track_buffer(enum buffer_kind kind, size_t size)
{
    const size_t margin = kinds[kind].sub ? sub_buffer_margin() : 0;
    const struct tracked_buffer whole = track_whole_buffer(kind, margin + size + margin);

    return kinds[kind].sub ? track_sub_buffer(&whole, margin, size) : whole;
}

struct tracked_buffer track_sub_buffer(const struct tracked_buffer *parent, size_t offset,
                                       size_t size)
{
    const cl_buffer_region region = {offset, size};
    struct tracked_buffer sub = *parent;

    sub.size = size;
    sub.offset = offset;
    sub.expected += offset;
    if (sub.host)
        sub.host += offset;
    OCL_CALL2(clCreateSubBuffer, sub.object, parent->object, 0, CL_BUFFER_CREATE_TYPE_REGION,
              &region);
    return sub;
}

void assert_buffer(const struct tracked_buffer *buffer)
{
    uint8_t *allocation = ocl_read(buffer->whole);

    OCL_ASSERT_BYTES(allocation, buffer->expected - buffer->offset, buffer->whole_size);
    ocl_free(allocation);
}

struct tracked_host track_host(size_t size)
{
    const struct tracked_host host = {ocl_random_bytes(size), ocl_alloc(size), size};

    memcpy(host.expected, host.actual, size);
    return host;
}

void assert_host(const struct tracked_host *host)
{
    const uint8_t *host_memory = host->actual;

    OCL_ASSERT_BYTES(host_memory, host->expected, host->size);
}
