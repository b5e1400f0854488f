/* Sorts a function's inputs into classes, so that a fault for one kind of value fails only the
 * checks of that kind. One lane can spoil the others of its vector, so each class fills vectors of
 * its own. The last class, "mixed", repeats the inputs whose neighbours were of other classes. */
#ifndef CLAFOUTIS_LIB_BUILTIN_CLASSES_H
#define CLAFOUTIS_LIB_BUILTIN_CLASSES_H

#include "utests/lib/builtin_inputs.h"

enum { OCL_INPUT_CLASSES = 17, OCL_MIXED_CLASS = OCL_INPUT_CLASSES - 1 };
extern const char *const ocl_input_class_names[OCL_INPUT_CLASSES];

struct ocl_sorted_inputs {
    struct ocl_builtin_inputs inputs;
    size_t *origins;                      /* where each stood before, in the unsorted inputs */
    size_t starts[OCL_INPUT_CLASSES + 1]; /* of the classes; each is whole blocks, or empty */
};

/* `results` are the model's, of the type `result`; NULL if inputs have none of their own. */
struct ocl_sorted_inputs ocl_sort_inputs(const struct ocl_signature *signature,
                                         const struct ocl_builtin_inputs *inputs,
                                         const struct ocl_type *result, const ocl_real *results);

#endif
