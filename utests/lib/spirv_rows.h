/* Tests SPIR-V instructions as rows, many to a kernel. Each row is a named check.
 *
 * A row's assembly makes the 32-bit integer $r. It may use these, which its model has as variables:
 *
 *     %x %y   x, y   the work-item's integers: each pair of edge values, then random ones
 *     %f %g   f, g   its floats, likewise; none is subnormal
 *     %i      i      its global ID; locals[0] is the size of its group
 *
 * $cell points at OCL_SPIRV_CELL integers of global memory that only this work-item and row use.
 * They hold x, y, x, y and so on. */
#ifndef CLAFOUTIS_LIB_SPIRV_ROWS_H
#define CLAFOUTIS_LIB_SPIRV_ROWS_H

#include "utests/lib/spirv_module.h"

enum { OCL_SPIRV_ITEMS = 128, OCL_SPIRV_CELL = 16, OCL_SPIRV_MOST_ROWS = 48 };

struct ocl_spirv_rows {
    struct ocl_spirv module; /* the case may add functions and globals to it */
    struct ocl_spirv_input {
        cl_uint x, y;
        float f, g;
    } inputs[OCL_SPIRV_ITEMS];
    struct ocl_spirv_row {
        const char *name, *assembly;
        cl_uint expected[OCL_SPIRV_ITEMS];
    } rows[OCL_SPIRV_MOST_ROWS];
    size_t count;
    const char *parameters; /* further ones, whose arguments are buf[3] and so on */
};

/* For a module of SPIR-V 1.`minor`. */
struct ocl_spirv_rows *ocl_spirv_rows(int minor);
#define OCL_SPIRV_ROW(table, name, assembly, model)                                                \
    for (cl_uint i = 0, *ocl_expected = ocl_spirv_add_row(table, name, assembly);                  \
         i < OCL_SPIRV_ITEMS; i++) {                                                               \
        __attribute__((unused)) const cl_uint x = (table)->inputs[i].x, y = (table)->inputs[i].y;  \
        __attribute__((unused)) const float f = (table)->inputs[i].f, g = (table)->inputs[i].g;    \
        ocl_expected[i] = (model);                                                                 \
    }                                                                                              \
    ((void)0)
cl_uint *ocl_spirv_add_row(struct ocl_spirv_rows *table, const char *name, const char *assembly);

/* Writes the kernel "rows" into the table's module, and returns that. */
struct ocl_spirv *ocl_spirv_write_rows(struct ocl_spirv_rows *table);
/* Launches that kernel, which must be `kernel`, and records the checks. */
void ocl_spirv_launch_rows(const struct ocl_spirv_rows *table);
/* Writes, builds and launches it. */
void ocl_spirv_check_rows(struct ocl_spirv_rows *table);
#define ocl_spirv_launch_rows(...) OCL_AT(ocl_spirv_launch_rows(__VA_ARGS__))
#define ocl_spirv_check_rows(...) OCL_AT(ocl_spirv_check_rows(__VA_ARGS__))

/* Rows that share a module and a variant. */
struct ocl_spirv_family {
    const char *name;
    void (*add_rows)(struct ocl_spirv_rows *table);
    int minor;
    const char *extension; /* one of OpenCL that the rows need, or NULL */
};
#define OCL_SPIRV_FAMILY(function, minor)                                                          \
    {                                                                                              \
#function, function, minor, NULL                                                           \
    }
void ocl_spirv_declare_families(const struct ocl_spirv_family *families, size_t count);

/* Ends a row whose result is the boolean $b. */
#define OCL_SPIRV_TRUTH "; $r = OpSelect %u32 $b %u32_1 %u32_0"

#endif
