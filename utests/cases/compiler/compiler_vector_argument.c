/* The kernel copies each argument to the output. */
#include "element_type.h"

/* The most arguments, and the most bytes of them, that every device must take. */
enum { MOST_ARGUMENTS = 128, MOST_BYTES = 1024, ROOM = 128 };

struct argument {
    const struct element_type *type;
    size_t width;
};

static const char *source_of(const struct argument *arguments, size_t count)
{
    struct ocl_text parameters = {0}, body = {0};
    for (size_t i = 0; i < count; i++) {
        const char *name = vector_type_name(arguments[i].type, arguments[i].width);
        ocl_append(&parameters, "%s x%zu, ", name, i);
        ocl_append(&body, "    *(global %s *)(out + %zu) = x%zu;\n", name, i * ROOM, i);
    }
    return ocl_format("%skernel void copy(%sglobal uchar *out)\n{\n%s}\n",
                      element_type_enable(arguments[count - 1].type), parameters.chars, body.chars);
}

static void check_arguments(const struct argument *arguments, size_t count)
{
    const unsigned char *values = random_elements(count * ROOM);
    ocl_build(source_of(arguments, count), NULL);
    ocl_kernel("copy");
    for (size_t i = 0; i < count; i++)
        OCL_SET_ARG(i, arguments[i].type->size * padded_width(arguments[i].width),
                    values + i * ROOM);
    buf[0] = ocl_output_buffer(count * ROOM);
    OCL_ARG(count, buf[0]);
    globals[0] = 1;
    OCL_NDRANGE(1);

    const unsigned char *out = ocl_read(buf[0]);
    for (size_t i = 0; i < count; i++) {
        const struct argument *argument = &arguments[i];
        ocl_trying("argument %zu, a %s", i, vector_type_name(argument->type, argument->width));
        OCL_ASSERT_BYTES(out + i * ROOM, values + i * ROOM, argument->type->size * argument->width);
    }
}

/* Every width of one type, each after a char that upsets its alignment. */
static void compiler_vector_argument(void)
{
    struct argument arguments[2 * VECTOR_WIDTHS];
    for (size_t w = 0; w < VECTOR_WIDTHS; w++) {
        arguments[2 * w] = (struct argument){&element_types[0], 1};
        arguments[2 * w + 1] = (struct argument){ocl_data(), vector_widths[w]};
    }
    check_arguments(arguments, OCL_COUNT(arguments));
}

/* With the output's pointer, these reach both limits. */
static void most_arguments(void)
{
    struct argument arguments[MOST_ARGUMENTS - 1];
    if (ocl_device_number(CL_DEVICE_MAX_PARAMETER_SIZE) < MOST_BYTES)
        ocl_skip("the device takes fewer than %d bytes of arguments", MOST_BYTES);
    for (size_t i = 0; i < OCL_COUNT(arguments); i++) {
        const struct element_type *type = &element_types[i % (ELEMENT_TYPES - 1)]; /* no double */
        arguments[i] = (struct argument){type, MOST_BYTES / MOST_ARGUMENTS / type->size};
    }
    check_arguments(arguments, OCL_COUNT(arguments));
}

OCL_CASE(compiler_vector_argument, "Scalars and vectors as kernel arguments.")
{
    for (size_t t = 0; t < ELEMENT_TYPES; t++)
        OCL_UTEST(element_types[t].name, .data = &element_types[t]);
    OCL_UTEST("most_arguments", .run = most_arguments);
}
