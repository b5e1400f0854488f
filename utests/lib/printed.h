/* What a kernel's printf writes. The specification leaves the stream to the driver; like the
 * conformance tests, these take it to be the standard output. */
#ifndef CLAFOUTIS_LIB_PRINTED_H
#define CLAFOUTIS_LIB_PRINTED_H

#include "types.h"

/* Diverts the process's standard output until ocl_end_capture, or else until the case ends. */
void ocl_begin_capture(void);
/* What has been written since. It does not wait for the device. */
const char *ocl_end_capture(void);
/* Launches `kernel` in one dimension, calls clFinish, and returns what was written. */
const char *ocl_printed_by_launch(size_t work_items, size_t group_size);

/* What stands between the '%' and the vector specifier. */
struct ocl_print_form {
    const char *name, *flags;
    int width;             /* 0 for none */
    const char *precision; /* with its period; "" for none */
};

/* Whether the specification allows `text` for one element. If not, *example is a text that it does
 * allow. An integer is taken as signed or unsigned as the conversion says. */
bool ocl_may_print_as(const struct ocl_print_form *form, char conversion,
                      const struct ocl_type *type, ocl_real value, const char *text,
                      const char **example);

/* One call of printf with one number or vector. */
struct ocl_number_print {
    const char *variant, *check;
    const struct ocl_print_form *form;
    char conversion;
    const struct ocl_type *type;
    size_t width;
};
/* Builds one kernel for all the calls, and tries those of the variant, with a named check for each
 * call and class of value. Calls of one variant stand together. */
void ocl_check_number_prints(const struct ocl_number_print *prints, size_t count,
                             const char *variant);

#define ocl_printed_by_launch(...) OCL_AT(ocl_printed_by_launch(__VA_ARGS__))
#define ocl_check_number_prints(...) OCL_AT(ocl_check_number_prints(__VA_ARGS__))

#endif
