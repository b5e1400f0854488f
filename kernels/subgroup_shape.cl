#include "group_shape.cl"

SUB_GROUP_ATTRIBUTE
kernel void subgroup_shape(global uint *places, global uint *sizes)
{
#if __OPENCL_C_VERSION__ >= 200
    const uint enqueued_count = get_enqueued_num_sub_groups();
#else
    const uint enqueued_count = get_num_sub_groups();
#endif

    REPORT_PLACE(places);
    vstore3((uint3)(get_sub_group_size(), get_num_sub_groups(), enqueued_count), ITEM, sizes);
}
