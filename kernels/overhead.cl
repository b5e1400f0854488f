kernel void count(global uint *counter, uint step)
{
    /* The last work-item, so that a launch that is cut short does not count. */
    if (get_global_id(0) == get_global_size(0) - 1)
        *counter += step;
}
