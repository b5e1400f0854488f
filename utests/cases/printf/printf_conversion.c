/* Each numeric conversion of an int or a float, with the flags, widths and precisions. */
#include "utests/lib/printed.h"

static const struct conversion {
    const char *name;
    char letter;
} conversions[] = {
    {"d", 'd'},       {"i", 'i'},       {"o", 'o'},       {"u", 'u'},       {"x", 'x'},
    {"upper_x", 'X'}, {"f", 'f'},       {"upper_f", 'F'}, {"e", 'e'},       {"upper_e", 'E'},
    {"g", 'g'},       {"upper_g", 'G'}, {"a", 'a'},       {"upper_a", 'A'},
};

static const struct ocl_print_form forms[] = {
    {"plain", "", 0, ""},
    {"narrow", "", 2, ""},
    {"wide", "", 24, ""},
    {"left", "-", 24, ""},
    {"plus", "+", 0, ""},
    {"space", " ", 0, ""},
    {"space_and_plus", " +", 0, ""},
    {"zeros", "0", 24, ""},
    {"zeros_and_left", "0-", 24, ""},
    {"alternative", "#", 0, ""},
    {"precision_0", "", 0, ".0"},
    {"bare_period", "", 0, "."},
    {"precision_2", "", 0, ".2"},
    {"precision_9", "", 0, ".9"},
    {"alternative_precision_0", "#", 0, ".0"},
    {"zeros_and_precision", "0", 14, ".4"},
    {"plus_and_zeros", "+0", 24, ""},
    {"alternative_and_zeros", "#0", 24, ""},
};

static void printf_conversion(void)
{
    struct ocl_number_print prints[OCL_COUNT(conversions) * OCL_COUNT(forms)];
    size_t count = 0;

    for (size_t i = 0; i < OCL_COUNT(conversions); i++) {
        const char letter = conversions[i].letter;
        const struct ocl_type *type = &ocl_types[strchr("di", letter)     ? OCL_INT
                                                 : strchr("ouxX", letter) ? OCL_UINT
                                                                          : OCL_FLOAT];
        for (const struct ocl_print_form *form = forms; form < forms + OCL_COUNT(forms); form++)
            if (!strchr(form->flags, '#') || !strchr("diu", letter))
                prints[count++] = (struct ocl_number_print){
                    conversions[i].name, form->name, form, letter, type, 1};
    }
    ocl_check_number_prints(prints, count, conversions[ocl_axis_value("conversion")].name);
}

OCL_CASE(printf_conversion, "printf's numeric conversions, with each flag, width and precision.")
{
    OCL_AXIS(conversion, conversions)
        OCL_UTEST("{conversion}");
}

OCL_CLAUSE("OpenCL C, printf Format String")
