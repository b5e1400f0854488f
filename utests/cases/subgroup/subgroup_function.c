/* The sub-group rows of lib/collective_table.c. */
#include "utests/lib/collective.h"

/* With 43 work-items the last sub-group is partial, or the only one has an odd size. */
static const struct ocl_shape odd = {"", 1, {43, 1, 1}, .global = {43 * 35, 1, 1}};
static const struct ocl_shape whole = {"", 2, {32, 2, 1}, .global = {32 * 5, 2 * 7, 1}};
static const struct ocl_shape by_4 = {"", 1, {12, 1, 1}, {12 * 12, 1, 1}, .sub_group_size = 4};

/* Every type is tried in the first way, and a family's leading type in all. */
static const struct way {
    const char *name;
    const struct ocl_shape *shape;
    enum ocl_collective_form form;
    bool slow;
} ways[] = {
    {"odd", &odd, OCL_CONVERGED, false},      {"whole", &whole, OCL_CONVERGED, true},
    {"by_4", &by_4, OCL_CONVERGED, true},     {"diverged", &whole, OCL_DIVERGED, false},
    {"core_3_1", &whole, OCL_AS_CORE, false},
};

static void subgroup_function(void)
{
    const struct way *way = ocl_axis_row("way");
    ocl_check_collectives(ocl_axis_row("family"), ocl_axis_row("type"), way->shape, way->form);
}

static bool is_tried(const struct ocl_collective_family *family, const struct ocl_type *type,
                     const struct way *way)
{
    const int leading =
        __builtin_ctz(family->default_types ? family->default_types : family->types);

    if (family->of_work_group || !ocl_type_in(type, family->types))
        return false;
    if (way->form == OCL_AS_CORE && !family->core_in_3_1)
        return false;
    return way == ways || type == &ocl_types[leading];
}

OCL_CASE(subgroup_function, "Sub-group barriers, collectives, shuffles, votes and ballots.")
{
    OCL_AXIS_OF(family, ocl_collective_families, ocl_collective_family_count)
        OCL_AXIS(type, ocl_types)
            OCL_AXIS(way, ways)
                if (is_tried(family, type, way))
                    OCL_UTEST("{family}-{type}-{way}",
                              .slow = way->slow || !ocl_type_in(type, family->default_types),
                              .covers = way->form == OCL_AS_CORE ? "OpenCL_3.1 OpenCL_C_3.1"
                                                                 : family->needs);
}

OCL_CLAUSE("OpenCL C, Sub-Group Functions; OpenCL C, Synchronization Functions")
OCL_COVERS("cl_khr_subgroups __opencl_c_subgroups")
