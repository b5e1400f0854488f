/* The kernel copies each argument to a room of its own in the output. */
#include "utests/lib/types.h"

/* The most arguments, and the most bytes of them, that every full-profile device must take. */
enum { MOST_ARGUMENTS = 128, MOST_BYTES = 1024, ROOM = 128 };

struct argument {
    const char *name;
    const struct ocl_type *type;
    size_t width;
};

static void check_arguments(const struct argument *arguments, size_t count)
{
    struct ocl_text parameters = {0}, body = {0};
    const void **values = ocl_alloc(count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        const char *name = arguments[i].name;
        const char *type = ocl_vector_name(arguments[i].type, arguments[i].width);
        ocl_append(&parameters, ", %s %s", type, name);
        ocl_append(&body, "    *(global %s *)(out + %zu) = %s;\n", type, i * ROOM, name);
        values[i] = ocl_random_elements(arguments[i].type, OCL_MAX_WIDTH);
    }
    const char *pragma = ocl_type_pragma(arguments[count - 1].type);
    const char *source = ocl_format("%skernel void copy(global uchar *out%s)\n{\n%s}\n", pragma,
                                    parameters.chars, body.chars);
    OCL_CREATE_KERNEL_FROM_SOURCE(source, "copy", NULL);
    buf[0] = ocl_output_buffer(count * ROOM);
    OCL_ARG(0, buf[0]);
    for (size_t i = 0; i < count; i++)
        OCL_SET_ARG(1 + i, arguments[i].type->size * ocl_padded_width(arguments[i].width),
                    values[i]);
    globals[0] = 1;
    OCL_NDRANGE(1);

    const unsigned char *out = ocl_read(buf[0]);
    for (size_t i = 0; i < count; i++)
        OCL_CHECK("%s", arguments[i].name)
            OCL_ASSERT_BYTES(out + i * ROOM, values[i],
                             arguments[i].type->size * arguments[i].width);
}

/* Every width of one type, each after a char that upsets its alignment. A device that takes few
 * bytes of arguments gets a kernel for each width. */
static void compiler_vector_argument(void)
{
    struct argument arguments[2 * OCL_WIDTH_COUNT];
    const struct ocl_type *type = ocl_axis_row("type");
    for (size_t w = 0; w < OCL_WIDTH_COUNT; w++) {
        const char *name = ocl_format("width%d", ocl_widths[w]);
        arguments[2 * w] =
            (struct argument){ocl_format("before_%s", name), &ocl_types[OCL_CHAR], 1};
        arguments[2 * w + 1] = (struct argument){name, type, ocl_widths[w]};
    }
    ocl_require_type(type);
    const bool all_fit = ocl_device_number(CL_DEVICE_MAX_PARAMETER_SIZE) >= MOST_BYTES;
    const size_t step = all_fit ? OCL_COUNT(arguments) : 2;
    for (size_t first = 0; first < OCL_COUNT(arguments); first += step)
        check_arguments(arguments + first, step);
}

/* Arguments of 8 bytes each, which with the output's pointer reach both limits. */
static void most_arguments(void)
{
    struct argument arguments[MOST_ARGUMENTS];
    const size_t limit = ocl_min(ocl_device_number(CL_DEVICE_MAX_PARAMETER_SIZE), MOST_BYTES);
    const size_t count = limit / 8 - 1;
    OCL_ASSERTM(count >= 31 && count < MOST_ARGUMENTS, "a device must take 256 bytes of arguments");
    for (size_t i = 0; i < count; i++) {
        const struct ocl_type *type = &ocl_types[i % OCL_DOUBLE];
        type = ocl_has_type(type) ? type : &ocl_types[OCL_INT];
        arguments[i] = (struct argument){ocl_format("argument%zu", 1 + i), type, 8 / type->size};
    }
    check_arguments(arguments, count);
}

OCL_CASE(compiler_vector_argument, "Scalars and vectors as kernel arguments.")
{
    OCL_AXIS(type, ocl_types)
        OCL_UTEST("{type}", .covers = type->covers);
    OCL_UTEST("most_arguments", .run = most_arguments);
}

OCL_CLAUSE("Setting Kernel Arguments")
