/* The length modifiers and vector specifiers. */
#include "utests/lib/printed.h"

/* A width or a precision applies to each element. */
static const struct ocl_print_form forms[] = {{"plain", "", 0, ""}, {"padded", "-", 9, ".3"}};

/* The conversions take turns over the widths. */
static char conversion_for(const struct ocl_type *type, size_t turn)
{
    /* This shows whether a promoted argument is narrowed again. */
    if (turn == 1 && type->size < 4 && ocl_type_in(type, OCL_SIGNED_INTEGERS))
        return 'x';
    const char *letters = type->digits ? "gefaGEF" : type->lowest < 0 ? "di" : "uxoXu";
    return letters[turn % strlen(letters)];
}

static void printf_type(void)
{
    const struct ocl_type *own = ocl_axis_row("type");
    struct ocl_number_print prints[OCL_TYPE_COUNT * OCL_WIDTH_COUNT * OCL_COUNT(forms)];
    size_t count = 0;

    ocl_require_type(own);
    OCL_FOR_EACH_TYPE(type, OCL_ALL_TYPES) {
        const size_t turns = ocl_has_type(type) ? OCL_WIDTH_COUNT * OCL_COUNT(forms) : 0;
        for (size_t turn = 0; turn < turns; turn++) {
            const struct ocl_print_form *form = &forms[turn % OCL_COUNT(forms)];
            const size_t width = ocl_widths[turn / OCL_COUNT(forms)];
            const char letter = conversion_for(type, turn);
            prints[count++] = (struct ocl_number_print){
                type->name, ocl_format("width%zu.%s", width, form->name), form, letter, type,
                width};
        }
    }
    ocl_check_number_prints(prints, count, own->name);
}

OCL_CASE(printf_type, "printf of each type, as a scalar and as a vector of each width.")
{
    OCL_AXIS(type, ocl_types)
        OCL_UTEST("{type}", .covers = type->covers);
}

OCL_CLAUSE("OpenCL C, printf Format String")
