/* The specification's section "Async Copies From Global to Local Memory, Local to Global Memory,
 * and Prefetch". The layout is described in the kernel. */
#include "utests/lib/groups.h"
#include "utests/lib/types.h"

enum { GROUPS = 3, GROUP_SIZE = 8, ROOM = 64, PARTS = 4 };

/* Fewer vectors than work-items, as many, and more. */
static const struct shape {
    cl_uint count, stride;
} shapes[] = {{3, 17}, {8, 1}, {19, 3}, {29, 2}};

/* A kernel for each type of a set that the device has. */
static const char *source_for(int types, int width)
{
    const char *text = ocl_kernel_source("builtin_async_copy.cl");
    struct ocl_text source = {0};

    OCL_FOR_EACH_TYPE(type, types)
        if (ocl_has_type(type))
            ocl_append(&source,
                       "%s#define NAME copy_%s\n#define V %s\n#define PADDED %s\n"
                       "%s#undef NAME\n#undef V\n#undef PADDED\n",
                       ocl_type_pragma(type), type->name, ocl_vector_name(type, width),
                       ocl_vector_name(type, ocl_padded_width(width)), text);
    return source.length ? source.chars : "";
}

static void copy(char *to, size_t to_stride, const char *from, size_t from_stride, size_t count,
                 size_t size)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + (1 + i * to_stride) * size, from + (2 + i * from_stride) * size, size);
}

/* The fourth element of a 3-element vector has no value that a copy must keep. */
static void assert_vectors(const char *actual, char *expected, const struct ocl_type *type,
                           int width)
{
    const size_t size = ocl_padded_width(width) * type->size, used = width * type->size;

    for (size_t at = 0; at < ROOM * size; at += size)
        memcpy(expected + at + used, actual + at + used, size - used);
    OCL_ASSERT_BYTES(actual, expected, ROOM * size);
}

static void check(const struct ocl_type *type, int width, bool strided, struct shape shape)
{
    const size_t elements = GROUPS * PARTS * ROOM * ocl_padded_width(width);
    const size_t size = ocl_padded_width(width) * type->size, part = ROOM * size;
    const size_t stride = strided ? shape.stride : 1;
    char *in = ocl_random_elements(type, elements);
    char *before = ocl_random_elements(type, elements);

    ocl_trying("%u of %s, stride %zu", shape.count, ocl_vector_name(type, width), stride);
    ocl_require_local_memory(3 * part);
    buf[0] = ocl_input_buffer(in, elements * type->size);
    buf[1] = ocl_input_buffer(before, elements * type->size);
    OCL_ARGS(buf[0], buf[1]);
    OCL_SET_ARG(2, 3 * part, NULL);
    OCL_ARG(3, (cl_uint){ROOM});
    OCL_ARG(4, shape.count);
    OCL_ARG(5, shape.stride);
    OCL_NDRANGE(1);

    const char *out = ocl_read(buf[1]);
    for (size_t group = 0; group < GROUPS * PARTS * part; group += PARTS * part) {
        const size_t to_local = group + strided * part, to_global = to_local + 2 * part;
        copy(in + to_local, 1, in + group + 3 * part, stride, shape.count, size);
        assert_vectors(out + to_local, in + to_local, type, width);
        copy(before + to_global, stride, in + group + 2 * part, 1, shape.count, size);
        assert_vectors(out + to_global, before + to_global, type, width);
    }
}

static void builtin_async_copy(void)
{
    const int width = ocl_axis_value("width");
    const bool strided = ocl_axis_value("strided");
    const char *whole = source_for(OCL_ALL_TYPES, width), *parts[2 * OCL_TYPE_COUNT + 1] = {0};

    for (int i = 0; i < 2 * OCL_TYPE_COUNT; i++)
        parts[i] = ocl_format("#define ONLY_%s\n%s", i % 2 ? "strided" : "plain",
                              source_for(1 << i / 2, width));
    OCL_FOR_EACH_TYPE(type, OCL_ALL_TYPES)
        OCL_CHECK("%s", type->name) {
            ocl_require_type(type);
            ocl_build_shared(whole, parts, 2 * (type - ocl_types) + strided, NULL);
            ocl_kernel(ocl_format("copy_%s", type->name));
            locals[0] = ocl_fit_group(GROUP_SIZE);
            globals[0] = GROUPS * locals[0];
            for (size_t i = 0; i < OCL_COUNT(shapes); i++)
                check(type, width, strided, shapes[i]);
        }
}

OCL_CASE(builtin_async_copy, "Asynchronous copies of every type, to and from local memory.")
{
    OCL_AXIS_NUMBERS(width, OCL_WIDTHS)
        OCL_AXIS_NUMBERS(strided, false, true)
            OCL_UTEST(strided ? "strided_width{width}" : "plain_width{width}");
}

OCL_CLAUSE(
    "OpenCL C, Async Copies From Global to Local Memory, Local to Global Memory, and Prefetch")
