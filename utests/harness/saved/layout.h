/* Where the numbers lie in one element of a memory. Bytes that no field covers are padding. */
#ifndef CLAFOUTIS_SAVED_LAYOUT_H
#define CLAFOUTIS_SAVED_LAYOUT_H

#include "calls.h"
#include "utests/lib/types.h"

enum { MAX_FIELDS = 1024 };

/* Start from {0}, which stands for a type that is not known. */
struct element_layout {
    struct field {
        size_t offset;
        const struct ocl_type *type;
    } * fields;
    size_t count, stride;
};

void layout_add(struct element_layout *layout, const struct ocl_type *type);
/* From "float4", or a list such as "float,short,pad,pad". False for any other text. */
bool layout_from_text(const char *text, struct element_layout *layout);
/* Of what that argument of a SPIR-V module's kernel points to. */
struct element_layout layout_from_spirv(struct bytes module, const char *kernel, size_t argument);
void layout_free(struct element_layout *layout);

#endif
