/* Ranges of a fixed shape, and the way that the driver splits their groups into sub-groups. */
#ifndef CLAFOUTIS_LIB_GROUP_SHAPE_H
#define CLAFOUTIS_LIB_GROUP_SHAPE_H

#include "utests/utest_helper.h"

struct ocl_shape {
    const char *name;
    cl_uint dimensions;
    size_t local[3], global[3]; /* 1 in an unused dimension */
    size_t offset[3];
    size_t sub_group_size; /* that the kernel requires, or 0 */
};

static inline size_t ocl_volume(const size_t *sides)
{
    return sides[0] * sides[1] * sides[2];
}

/* Where a work-item lies. Work-items and groups are numbered along x first. */
struct ocl_position {
    size_t local_id[3], local_size[3], group_id[3], group_count[3];
    size_t in_group, group;
};
struct ocl_position ocl_position_of(const struct ocl_shape *shape, size_t item);

bool ocl_has_non_uniform_groups(void);
/* Skips unless the device, and `kernel` if there is one, allow the shape's groups. */
void ocl_require_groups_of(const struct ocl_shape *shape);
/* Launches `kernel`, or skips if it cannot have the shape. */
void ocl_launch_shape(const struct ocl_shape *shape);

/* True also where the device's version demands them. */
bool ocl_has_sub_groups(void);
/* Returns the build options for a kernel that uses them. A `size` other than 0 is required too,
 * and goes into the macro SUB_GROUP_ATTRIBUTE of kernels/group_shape.cl. */
const char *ocl_require_sub_groups(size_t size);
/* Asks clGetKernelSubGroupInfo about `kernel`; before OpenCL 2.1, the extension's function. */
cl_int ocl_query_sub_groups(cl_kernel_sub_group_info query, size_t input_size, const void *input,
                            size_t capacity, void *answer, size_t *size);
size_t ocl_sub_group_number(cl_kernel_sub_group_info query, const struct ocl_shape *shape);

/* What a work-item says of itself; REPORT_PLACE in kernels/group_shape.cl. A team is the sub-group
 * or the work-group that a function works across, and a lane is a work-item's number in it. */
struct ocl_place {
    cl_uint team, lane, max_size;
};
struct ocl_team {
    size_t group, id, size, max_size;
    size_t *items; /* by lane */
};
/* The teams of a launch, in order. It fails unless the teams of each group, and the lanes of each
 * team, are numbered from 0 without a gap or a repeat. */
struct ocl_team *ocl_find_teams(const struct ocl_shape *shape, const struct ocl_place *places,
                                size_t *count);

#define ocl_launch_shape(...) OCL_AT(ocl_launch_shape(__VA_ARGS__))
#define ocl_sub_group_number(...) OCL_AT(ocl_sub_group_number(__VA_ARGS__))
#define ocl_find_teams(...) OCL_AT(ocl_find_teams(__VA_ARGS__))

#endif
