#include "element_type.h"

const struct element_type element_types[ELEMENT_TYPES] = {
    {"char", 1, true, false},    {"uchar", 1, false, false}, {"short", 2, true, false},
    {"ushort", 2, false, false}, {"int", 4, true, false},    {"uint", 4, false, false},
    {"long", 8, true, false},    {"ulong", 8, false, false}, {"float", 4, true, true},
    {"double", 8, true, true},
};

const size_t vector_widths[VECTOR_WIDTHS] = {1, 2, 3, 4, 8, 16};

const char *element_type_enable(const struct element_type *type)
{
    if (!type->is_float || type->size == sizeof(float))
        return "";
    ocl_require_fp64();
    return "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
}

const char *vector_type_name(const struct element_type *type, size_t width)
{
    return width == 1 ? type->name : ocl_format("%s%zu", type->name, width);
}

unsigned char *random_elements(size_t bytes)
{
    unsigned char *elements = ocl_random_bytes(bytes);
    for (size_t i = 0; i < bytes; i++)
        elements[i] = (elements[i] & ~0x40) | 0x10;
    return elements;
}
