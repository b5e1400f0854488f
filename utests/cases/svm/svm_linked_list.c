/* Pointers that the host stored in shared memory mean the same to a kernel. */
#include "utests/lib/pointers.h"

static const char *const means_names[] = {"start", "inner_pointer", "flag"};

static void svm_linked_list(void)
{
    ocl_check_linked_list(ocl_axis_row("kind"), ocl_axis_value("means"));
}

/* USM is listed by its allocations, so whether a pointer into one will do is left unsaid. */
static bool can_be_named(const struct ocl_memory_kind *kind, int means)
{
    if (kind == &ocl_svm_kinds[OCL_SYSTEM_SVM])
        return means == OCL_BY_FLAG;
    return means != (kind->usm_type ? OCL_BY_INNER_POINTER : OCL_BY_FLAG);
}

OCL_CASE(svm_linked_list, "A kernel follows pointers into SVM and USM that is no argument.")
{
    OCL_AXIS(kind, ocl_svm_kinds)
        OCL_AXIS_NAMES(means, means_names)
            if (can_be_named(kind, means))
                OCL_UTEST("{kind}_by_{means}", .covers = kind->covers);
}

OCL_CLAUSE("Shared Virtual Memory; Setting Kernel Arguments")
