/* The element types of OpenCL C's vectors. */
#ifndef CLAFOUTIS_COMPILER_ELEMENT_TYPE_H
#define CLAFOUTIS_COMPILER_ELEMENT_TYPE_H

#include "utests/utest_helper.h"

struct element_type {
    const char *name;
    size_t size;
    bool is_signed, is_float;
};

enum { ELEMENT_TYPES = 10, VECTOR_WIDTHS = 6 };
extern const struct element_type element_types[ELEMENT_TYPES];
/* The first is 1, the scalar. */
extern const size_t vector_widths[VECTOR_WIDTHS];

/* Skips the case where the device lacks the type; else returns the source text that enables it. */
const char *element_type_enable(const struct element_type *type);
const char *vector_type_name(const struct element_type *type, size_t width);
/* Random bytes that read as normal numbers in any floating-point type. */
unsigned char *random_elements(size_t bytes);

/* A vector of three takes the room of four. */
static inline size_t padded_width(size_t width)
{
    return width == 3 ? 4 : width;
}

#endif
