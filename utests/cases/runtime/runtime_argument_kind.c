/* Each kind of kernel argument: what the queries say of it, and which objects it takes. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

#define CLAUSE "Setting Kernel Arguments"

enum takes { VALUE, BUFFER, LOCAL, IMAGE, SAMPLER, PIPE };
enum { CONST = CL_KERNEL_ARG_TYPE_CONST, RESTRICT = CL_KERNEL_ARG_TYPE_RESTRICT };
enum { VOLATILE = CL_KERNEL_ARG_TYPE_VOLATILE };

#define SPACE(name) .space = CL_KERNEL_ARG_ADDRESS_##name
#define PLAIN(name, declared, type, bytes)                                                         \
    {                                                                                              \
        name, declared, type, VALUE, SPACE(PRIVATE), .size = bytes                                 \
    }
#define PICTURE(name, qualifier, type, index, how)                                                 \
    {                                                                                              \
        name, qualifier " " type, type, IMAGE, SPACE(GLOBAL), .image = index,                      \
                                                              .access = CL_KERNEL_ARG_ACCESS_##how \
    }

static const struct kind {
    const char *name, *declared, *type_name;
    enum takes takes;
    cl_kernel_arg_address_qualifier space;
    cl_kernel_arg_access_qualifier access; /* 0 for none */
    int image;
    cl_kernel_arg_type_qualifier qualifiers;
    size_t size;
} kinds[] = {
    PLAIN("unsigned_char", "unsigned char", "uchar", 1),
    PLAIN("const_short", "const short", "short", 2),
    PLAIN("unsigned_int", "volatile unsigned int", "uint", 4),
    PLAIN("char3", "char3", "char3", 4),
    PLAIN("float16", "float16", "float16", 64),
    PLAIN("typedef", "number", "number", 4),
    PLAIN("enum", "enum color", "enum color", 0),
    PLAIN("struct", "struct pair", "struct pair", 8),
    PLAIN("union", "union either", "union either", 4),
    {"global", "global unsigned short *", "ushort*", BUFFER, SPACE(GLOBAL)},
    {"global_void", "global const volatile void *restrict", "void*", BUFFER, SPACE(GLOBAL),
     .qualifiers = CONST | VOLATILE | RESTRICT},
    {"const_pointer", "global float4 *const", "float4*", BUFFER, SPACE(GLOBAL)},
    {"constant", "constant number *", "number*", BUFFER, SPACE(CONSTANT), .qualifiers = CONST},
    {"local", "local const int *restrict", "int*", LOCAL, SPACE(LOCAL),
     .qualifiers = CONST | RESTRICT},
    PICTURE("image1d", "", "image1d_t", OCL_IMAGE_1D, READ_ONLY),
    PICTURE("image1d_array", "read_only", "image1d_array_t", OCL_IMAGE_1D_ARRAY, READ_ONLY),
    PICTURE("image1d_buffer", "read_only", "image1d_buffer_t", OCL_IMAGE_1D_BUFFER, READ_ONLY),
    PICTURE("image2d", "read_only", "image2d_t", OCL_IMAGE_2D, READ_ONLY),
    PICTURE("image2d_written", "write_only", "image2d_t", OCL_IMAGE_2D, WRITE_ONLY),
    PICTURE("image2d_array", "read_only", "image2d_array_t", OCL_IMAGE_2D_ARRAY, READ_ONLY),
    PICTURE("image3d", "read_only", "image3d_t", OCL_IMAGE_3D, READ_ONLY),
    {"sampler", "sampler_t", "sampler_t", SAMPLER, SPACE(PRIVATE)},
    {"pipe", "read_only pipe int", "int", PIPE, SPACE(GLOBAL), CL_KERNEL_ARG_ACCESS_READ_ONLY,
     .qualifiers = CL_KERNEL_ARG_TYPE_PIPE},
};

static bool has_pipes(void)
{
    return ocl_has_version(2, 0) && ocl_device_number(CL_DEVICE_MAX_PIPE_ARGS);
}

static bool has_image(int type)
{
    return type == OCL_IMAGE_3D ? ocl_has_3d_images() : ocl_has_images();
}

static bool is_offered(const struct kind *kind)
{
    if (kind->takes == IMAGE || kind->takes == SAMPLER)
        return has_image(kind->image);
    return kind->takes != PIPE || has_pipes();
}

/* One program has a kernel for each kind, but for the pipe, which needs a newer language. */
static void create_kernel(const struct kind *wanted)
{
    struct ocl_text source = {0};
    const bool is_pipe = wanted->takes == PIPE;
    ocl_require_source_form();
    if (!is_offered(wanted))
        ocl_skip("the device has no such argument");
    ocl_append(&source, "typedef int number;\nenum color { RED };\nstruct pair { int x, y; };\n"
                        "union either { int whole; float real; };\n");
    for (const struct kind *kind = kinds; kind < kinds + OCL_COUNT(kinds); kind++)
        if (is_offered(kind) && (kind->takes == PIPE) == is_pipe)
            ocl_append(&source, "kernel void takes_%s(%s given) {}\n", kind->name, kind->declared);
    OCL_CREATE_KERNEL_FROM_SOURCE(
        source.chars, ocl_format("takes_%s", wanted->name),
        ocl_format("-cl-kernel-arg-info %s", is_pipe ? ocl_require_language_2() : ""));
}

static void check_queries(const struct kind *kind)
{
    const struct ocl_queried of = OCL_OF(ARGUMENT, kernel, 0);
    OCL_CHECK_TEXT_ANSWER(of, CL_KERNEL_ARG_NAME, "given");
    /* "With any whitespace removed" would join a tag to its keyword; the CTS keeps the space. */
    OCL_CHECK_TEXT_ANSWER(of, CL_KERNEL_ARG_TYPE_NAME, kind->type_name);
    if (kind->takes != PIPE)
        OCL_CHECK_ANSWER(of, CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_uint, kind->space);
    OCL_CHECK_ANSWER(of, CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_uint,
                     kind->access ? kind->access : CL_KERNEL_ARG_ACCESS_NONE);
    OCL_CHECK_ANSWER(of, CL_KERNEL_ARG_TYPE_QUALIFIER, cl_bitfield, kind->qualifiers);
}

/* In earlier editions, a wrong object was also a value that is not valid. */
static void assert_set(size_t size, const void *value, cl_int expected)
{
    const cl_int status =
        clSetKernelArg(kernel, 0, size, value ? ocl_guarded_copy(value, size) : NULL);
    const bool has_older_error = expected != CL_SUCCESS && expected != CL_INVALID_ARG_SIZE &&
                                 !ocl_platform_has_version(3, 1);
    ocl_errors_of_clause(CLAUSE);
    ocl_assert_status("clSetKernelArg", status, expected,
                      has_older_error ? CL_INVALID_ARG_VALUE : expected);
}

#define CHECK_OBJECT(name, fits, made)                                                             \
    OCL_CHECK("%s", name)                                                                          \
    assert_set(sizeof(cl_mem), &(cl_mem){made}, (fits) ? CL_SUCCESS : CL_INVALID_MEM_OBJECT)

static void check_memory_objects(const struct kind *kind)
{
    const bool is_pointer = kind->takes == BUFFER;
    const cl_mem_flags access =
        kind->access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
    CHECK_OBJECT("buffer", is_pointer, ocl_sample_buffer(ctx, 0));
    CHECK_OBJECT("sub_buffer", is_pointer, ocl_sample_part(ocl_sample_parent(0)));
    CHECK_OBJECT("null_handle", is_pointer, NULL);
    OCL_CHECK("null_value")
        assert_set(sizeof(cl_mem), NULL, is_pointer ? CL_SUCCESS : CL_INVALID_MEM_OBJECT);
    for (int type = 0; type < OCL_IMAGE_TYPES; type++)
        if (has_image(type) && (type != OCL_IMAGE_3D || access == CL_MEM_READ_ONLY))
            CHECK_OBJECT(ocl_format("image_%s", ocl_image_types[type].name),
                         kind->takes == IMAGE && kind->image == type,
                         ocl_sample_image_of(&ocl_image_types[type], access));
    if (has_pipes())
        CHECK_OBJECT("pipe", kind->takes == PIPE, ocl_sample_pipe());
    /* This error is newer than most drivers of OpenCL 3.0. */
    if (is_pointer && ocl_platform_has_version(3, 1))
        OCL_CHECK("foreign_buffer") {
            ocl_premise_platform_version(3, 1);
            assert_set(sizeof(cl_mem), &(cl_mem){ocl_sample_buffer(ocl_new_context(), 0)},
                       CL_INVALID_CONTEXT);
        }
}

static void check_sizes(size_t size)
{
    OCL_CHECK("right_size")
        assert_set(size, ocl_scratch(), CL_SUCCESS);
    OCL_CHECK("byte_less")
        assert_set(size - 1, ocl_scratch(), CL_INVALID_ARG_SIZE);
    OCL_CHECK("byte_more")
        assert_set(size + 1, ocl_scratch(), CL_INVALID_ARG_SIZE);
    OCL_CHECK("double_size")
        assert_set(2 * size, ocl_scratch(), CL_INVALID_ARG_SIZE);
}

static void runtime_argument_kind(void)
{
    const struct kind *kind = ocl_axis_row("kind");
    create_kernel(kind);
    check_queries(kind);
    if (kind->takes == VALUE && kind->size) {
        check_sizes(kind->size);
    } else if (kind->takes == LOCAL) {
        OCL_CHECK("one_byte")
            assert_set(1, NULL, CL_SUCCESS);
        OCL_CHECK("no_bytes")
            assert_set(0, NULL, ocl_platform_has_version(3, 1) ? CL_SUCCESS : CL_INVALID_ARG_SIZE);
    } else if (kind->takes == SAMPLER) {
        OCL_CHECK("sampler")
            assert_set(sizeof(cl_sampler), &(cl_sampler){ocl_sample_sampler()}, CL_SUCCESS);
        OCL_CHECK("null_handle")
            assert_set(sizeof(cl_sampler), &(cl_sampler){NULL}, CL_INVALID_SAMPLER);
        OCL_CHECK("null_value")
            assert_set(sizeof(cl_sampler), NULL, CL_INVALID_SAMPLER);
        if (ocl_platform_has_version(3, 1))
            OCL_CHECK("foreign_sampler") {
                cl_sampler foreign;
                ocl_premise_platform_version(3, 1);
                OCL_CALL2(clCreateSampler, foreign, ocl_new_context(), CL_FALSE, CL_ADDRESS_CLAMP,
                          CL_FILTER_NEAREST);
                assert_set(sizeof foreign, &foreign, CL_INVALID_CONTEXT);
            }
    } else if (kind->takes != VALUE) {
        check_memory_objects(kind);
    }
}

OCL_CASE(runtime_argument_kind,
         "Asks about each kind of argument, and gives it each kind of object.")
{
    OCL_AXIS(kind, kinds)
        OCL_UTEST("{kind}");
}

OCL_CLAUSE("Setting Kernel Arguments; Kernel Object Queries")
