kernel void legacy_sub_groups(global uint *sizes)
{
    sizes[get_global_id(0)] = get_max_sub_group_size();
}
