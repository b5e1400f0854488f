/* What cl_khr_icd puts at the start of each of a driver's objects. */
#ifndef CLAFOUTIS_LIB_DISPATCH_H
#define CLAFOUTIS_LIB_DISPATCH_H

#include "utests/utest_helper.h"

#include <CL/cl_icd.h>

#ifndef CL_ICD2_TAG_KHR
#define CL_ICD2_TAG_KHR ((intptr_t)(sizeof(intptr_t) == 4 ? 0x434C3331 : 0x4F50454E434C3331))
#endif

struct ocl_dispatch {
    void *const *table;
    void *loader_data; /* only where the table has the tag */
};
#define OCL_DISPATCH_OF(object) ((const struct ocl_dispatch *)(object))
#define OCL_SLOT_OF(function) (offsetof(cl_icd_dispatch, function) / sizeof(void *))

/* Whether the driver asks the loader to keep the table, as revision 2.0.0 lets it. */
#define OCL_HAS_ICD2_TAG(object, function)                                                         \
    ((intptr_t)OCL_DISPATCH_OF(object)->table[OCL_SLOT_OF(function)] == CL_ICD2_TAG_KHR)

#endif
