kernel void count(global uint *counter, uint step)
{
    if (get_global_id(0) == 0)
        *counter += step;
}
