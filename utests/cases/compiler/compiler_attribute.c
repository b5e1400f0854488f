/* CL_KERNEL_ATTRIBUTES gives each attribute of a kernel as the source declared it. */
#include "utests/lib/query.h"
#include "utests/lib/types.h"

enum { MOST_ATTRIBUTES = 32 };

/* runtime_query_program checks the exact form. */
static const char *without_spaces(const char *text)
{
    char *kept = ocl_alloc_zeroed(strlen(text) + 1);

    for (char *end = kept; *text; text++)
        if (*text != ' ')
            *end++ = *text;
    return kept;
}

static void compiler_attribute(void)
{
    static const int widths[] = {1, 2, 3, 4, 8, 16};
    const char *attributes[MOST_ATTRIBUTES] = {"work_group_size_hint(4,2,3)"};
    const char *names[MOST_ATTRIBUTES] = {"group_size"};
    struct ocl_text source = {0};
    size_t count = 1;

    ocl_require_source_form();
    for (size_t i = 0; i < OCL_COUNT(ocl_types); i++)
        if (ocl_has_type(&ocl_types[i])) {
            const char *type = ocl_vector_name(&ocl_types[i], widths[(i + 1) % OCL_COUNT(widths)]);

            names[count] = type;
            attributes[count++] = ocl_format("vec_type_hint(%s)", type);
        }
    if (ocl_has_extension("cl_khr_fp16"))
        ocl_append(&source, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
    for (size_t i = 0; i < count; i++)
        ocl_append(&source,
                   "kernel __attribute__((%s)) void with_%s(global int *out) { *out = 1; }\n",
                   attributes[i], names[i]);
    ocl_build(source.chars, NULL);
    for (size_t i = 0; i < count; i++) {
        const char *text = ocl_answer_text(
            OCL_OF(KERNEL, ocl_kernel(ocl_format("with_%s", names[i]))), CL_KERNEL_ATTRIBUTES);
        struct ocl_tally tally = {0};

        if (!strstr(without_spaces(text), attributes[i])) {
            ocl_give_text(&tally, text, attributes[i]);
            ocl_tally_wrong(&tally, "the kernel declares %s, but the answer is \"%s\"",
                            attributes[i], text);
        }
        OCL_CHECK_TALLY(&tally, 1, "%s", names[i]);
    }
}

OCL_SIMPLE_CASE(compiler_attribute, "A kernel's hints of type and group size can be queried.")

OCL_CLAUSE("Kernel Object Queries")
