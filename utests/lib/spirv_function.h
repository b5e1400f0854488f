/* Tests a SPIR-V instruction that computes a value, with the inputs and checks of builtin.h.
 *
 * A row's `expression` is assembly that makes $r from $x, $y and $z, and may store through $out.
 * In it, @T is the result's type, @X that of $x, @B as many booleans, and @N the vector width. */
#ifndef CLAFOUTIS_LIB_SPIRV_FUNCTION_H
#define CLAFOUTIS_LIB_SPIRV_FUNCTION_H

#include "utests/lib/builtin.h"

/* Declares a variant for one type. Unless the row says otherwise, vectors have up to 3 lanes. */
void ocl_spirv_declare_function(const char *name, struct ocl_builtin row,
                                const struct ocl_type *type);
/* The row and type of a variant of a case that builtin.h made. */
struct ocl_builtin ocl_spirv_row_of(const char *case_name, const char *variant,
                                    const struct ocl_type **type);

#endif
