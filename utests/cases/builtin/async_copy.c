/* The specification's section "Async Copies From Global to Local Memory, Local to Global Memory,
 * and Prefetch". The layout is described in the kernel. */
#include "engine/types.h"

enum { GROUPS = 3, GROUP_SIZE = 8, ROOM = 64, PARTS = 4 };
enum axis { WIDTH, STRIDED };

/* Fewer vectors than work-items, as many, and more. */
static const struct shape {
    cl_uint count, stride;
} shapes[] = {{3, 17}, {8, 1}, {19, 3}, {29, 2}};

static void build_for_all_types(int width)
{
    const char *text = ocl_kernel_source("builtin_async_copy.cl");
    struct ocl_text source = {0};

    ocl_append(&source, "%s", builtin_preamble());
    for (int id = 0; id < BUILTIN_HALF; id++) {
        const char *type = builtin_types[id].name;
        if (!builtin_device_has(&builtin_types[id]))
            continue;
        ocl_append(&source, "#define NAME copy_%s\n#define V %s%s\n#define PADDED %s%s\n", type,
                   type, builtin_width_suffix(width), type,
                   builtin_width_suffix(builtin_padded(width)));
        ocl_append(&source, "%s#undef NAME\n#undef V\n#undef PADDED\n", text);
    }
    ocl_build(source.chars, NULL);
}

static void copy(char *to, size_t to_stride, const char *from, size_t from_stride, size_t count,
                 size_t size)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + (1 + i * to_stride) * size, from + (2 + i * from_stride) * size, size);
}

/* The fourth element of a 3-element vector has no value that a copy must keep. */
static void assert_vectors(const char *actual, char *expected, const struct builtin_type *type,
                           int width)
{
    const size_t size = builtin_padded(width) * type->size, used = width * type->size;

    for (size_t at = 0; at < ROOM * size; at += size)
        memcpy(expected + at + used, actual + at + used, size - used);
    OCL_ASSERT_BYTES(actual, expected, ROOM * size);
}

static void check(const struct builtin_type *type, int width, struct shape shape)
{
    const size_t elements = GROUPS * PARTS * ROOM * builtin_padded(width);
    const size_t size = builtin_padded(width) * type->size, part = ROOM * size;
    const size_t strided = ocl_axis(STRIDED), stride = strided ? shape.stride : 1;
    const cl_uint room = ROOM;
    char *in = builtin_random_elements(type, elements);
    char *before = builtin_random_elements(type, elements);

    ocl_require_local_memory(3 * part);
    buf[0] = ocl_input_buffer(in, elements * type->size);
    buf[1] = ocl_input_buffer(before, elements * type->size);
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, buf[1]);
    OCL_SET_ARG(2, 3 * part, NULL);
    OCL_ARG(3, room);
    OCL_ARG(4, shape.count);
    OCL_ARG(5, shape.stride);
    OCL_NDRANGE(1);

    const char *out = ocl_read(buf[1]);
    for (size_t group = 0; group < GROUPS * PARTS * part; group += PARTS * part) {
        const size_t to_local = group + strided * part, to_global = to_local + 2 * part;
        ocl_trying("%u of %s%s, stride %zu", shape.count, type->name, builtin_width_suffix(width),
                   stride);
        copy(in + to_local, 1, in + group + 3 * part, stride, shape.count, size);
        assert_vectors(out + to_local, in + to_local, type, width);
        copy(before + to_global, stride, in + group + 2 * part, 1, shape.count, size);
        assert_vectors(out + to_global, before + to_global, type, width);
    }
}

static void builtin_async_copy(void)
{
    build_for_all_types(ocl_axis(WIDTH));
    globals[0] = GROUPS * GROUP_SIZE;
    locals[0] = GROUP_SIZE;
    for (int id = 0; id < BUILTIN_HALF; id++) {
        if (!builtin_device_has(&builtin_types[id]))
            continue;
        ocl_kernel(ocl_format("copy_%s", builtin_types[id].name));
        ocl_require_group_size(GROUP_SIZE);
        for (size_t i = 0; i < OCL_COUNT(shapes); i++)
            check(&builtin_types[id], ocl_axis(WIDTH), shapes[i]);
    }
}

OCL_CASE(builtin_async_copy, "Asynchronous copies of every type, to and from local memory.")
{
    for (int i = 0; i < BUILTIN_WIDTH_COUNT; i++)
        for (int strided = 0; strided <= 1; strided++)
            OCL_UTEST(ocl_format("%s_width%d", strided ? "strided" : "plain", builtin_widths[i]),
                      .axes = {builtin_widths[i], strided});
}
