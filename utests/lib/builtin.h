/* Tests of built-in functions from a table. A generated kernel calls a row's function at every
 * vector width on values from memory, and each result is held against the row's model.
 *
 * A check is named after the vector type and a class of inputs: "float4.ordinary", "float.nan".
 * For what a function stores through its pointer, the name starts with "stored.". */
#ifndef CLAFOUTIS_LIB_BUILTIN_H
#define CLAFOUTIS_LIB_BUILTIN_H

#include "utests/lib/builtin_row.h"

/* `--param inputs=N` widens the search: it is the number of inputs that depend on the seed. */
#define OCL_BUILTIN_PARAMS "inputs=240"

struct ocl_builtin_table {
    const struct ocl_builtin *rows;
    size_t count;
    int types; /* the gentypes of a row that names none */
    /* Skips on a device that lacks the functions, and returns their build options. */
    const char *(*require)(void);
    const char *covers; /* replaces the `covers` of the variant's type */
    /* Rows that differ only in the call may share a kernel, which is far cheaper to compile. */
    bool share_kernel;
    /* For rows that are not in OpenCL C: makes the kernel of builtin_kernel.h, as `kernel`. */
    void (*build)(const struct ocl_builtin *row, const struct ocl_type *type);
};

/* Checks one row on one gentype. Its neighbours in the table share its program, if that builds. */
void ocl_builtin_check(const struct ocl_builtin_table *table, size_t row,
                       const struct ocl_type *type);
#define ocl_builtin_check(...) OCL_AT(ocl_builtin_check(__VA_ARGS__))

/* Checks all rows on one gentype, at widths 1 and 3, in a single kernel. That takes a small part of
 * the time. Each row is a check. Those that store to local memory are left out. */
void ocl_builtin_sweep(const struct ocl_builtin_table *table, const struct ocl_type *type);
#define ocl_builtin_sweep(...) OCL_AT(ocl_builtin_sweep(__VA_ARGS__))

/* For a table's `require`: an extension that became part of OpenCL C 3.1. */
const char *ocl_require_promoted_to_3_1(const char *extension);

/* Declares a variant for each row and each of its types, on the axes "row" and "type". */
void ocl_builtin_declare(const struct ocl_builtin_table *table, bool known_issue);
/* Declares the variant sweep_TYPE for each type that has a row. */
void ocl_builtin_declare_sweeps(const struct ocl_builtin_table *table);
/* The function of a case of such variants. */
#define OCL_BUILTIN_FUNCTION(name)                                                                 \
    static void name(void)                                                                         \
    {                                                                                              \
        ocl_builtin_check(ocl_data(), ocl_axis_value("row"), ocl_axis_row("type"));                \
    }

/* A whole case of one plain table. */
#define OCL_BUILTIN_CASE(name, functions, gentypes, description)                                   \
    OCL_BUILTIN_FUNCTION(name)                                                                     \
    OCL_CASE(name, description)                                                                    \
    {                                                                                              \
        static const struct ocl_builtin_table table = {functions, OCL_COUNT(functions),            \
                                                       .types = (gentypes)};                       \
        ocl_builtin_declare(&table, false);                                                        \
        ocl_builtin_declare_sweeps(&table);                                                        \
    }

#endif
