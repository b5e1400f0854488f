kernel void device_suggested_size(global uint *sides)
{
    for (int axis = 0; axis < 3; axis++)
        if (get_global_id(axis) != get_global_offset(axis))
            return;
    for (int axis = 0; axis < 3; axis++)
        sides[axis] = get_local_size(axis);
}
