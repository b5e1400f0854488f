/* The kernel's side of utests/lib/group_shape.h. It needs no more than OpenCL C 1.2. */
#if defined SUB_GROUPS && defined cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#ifdef SUB_GROUP_SIZE
#define SUB_GROUP_ATTRIBUTE __attribute__((intel_reqd_sub_group_size(SUB_GROUP_SIZE)))
#else
#define SUB_GROUP_ATTRIBUTE
#endif

#define LINEAR(id, size) (uint)((id(2) * size(1) + id(1)) * size(0) + id(0))
#define VOLUME(size) (uint)(size(0) * size(1) * size(2))
#define FROM_OFFSET(axis) (get_global_id(axis) - get_global_offset(axis))
#define ITEM LINEAR(FROM_OFFSET, get_global_size)
#define GROUP LINEAR(get_group_id, get_num_groups)

#ifdef SUB_GROUPS
#define TEAM get_sub_group_id()
#define LANE get_sub_group_local_id()
#define MAX_SIZE get_max_sub_group_size()
#else
#define TEAM 0u
#define LANE LINEAR(get_local_id, get_local_size)
#define MAX_SIZE VOLUME(get_local_size)
#endif

#define REPORT_PLACE(places) vstore3((uint3)(TEAM, LANE, MAX_SIZE), ITEM, places)
