/* The work-group rows of lib/collective_table.c. */
#include "utests/lib/collective.h"

/* Every type is tried in the first shape, and int in all. */
static const struct ocl_shape shapes[] = {
    {"5x3x2", 3, {5, 3, 2}, .global = {5 * 3, 3 * 3, 2 * 3}},
    {"non_uniform", 2, {8, 3, 1}, .global = {8 * 4 + 5, 3 * 4 + 1, 1}},
    {"8", 1, {8, 1, 1}, .global = {8 * 25, 1, 1}},
    {"1", 1, {1, 1, 1}, .global = {25, 1, 1}},
    {"67", 1, {67, 1, 1}, {67 * 25, 1, 1}, .offset = {1000}},
    {"1x9", 2, {1, 9, 1}, .global = {5, 9 * 5, 1}},
    {"256", 1, {256, 1, 1}, .global = {256 * 5, 1, 1}},
};
enum { DEFAULT_SHAPES = 3 };

static void workgroup_function(void)
{
    ocl_check_collectives(ocl_axis_row("family"), ocl_axis_row("type"), ocl_axis_row("shape"),
                          OCL_CONVERGED);
}

OCL_CASE(workgroup_function, "Work-group barriers, votes, broadcasts, reductions and scans.")
{
    OCL_AXIS_OF(family, ocl_collective_families, ocl_collective_family_count)
        OCL_AXIS(type, ocl_types)
            OCL_AXIS(shape, shapes)
                if (family->of_work_group && ocl_type_in(type, family->types) &&
                    (shape == shapes || (type == &ocl_types[OCL_INT] && family->count > 1)))
                    OCL_UTEST("{family}-{type}-{shape}", .covers = family->needs,
                              .slow = shape >= shapes + DEFAULT_SHAPES ||
                                      !ocl_type_in(type, family->default_types));
}

OCL_CLAUSE("OpenCL C, Work-group Collective Functions; OpenCL C, Synchronization Functions")
OCL_COVERS("OpenCL_C_2.0 OpenCL_C_3.0")
