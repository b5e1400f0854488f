/* As large a variable as the device must allow. */
global uint words[WORDS];

kernel void exchange(global uint *values)
{
    const uint kept = words[get_global_id(0)];

    words[get_global_id(0)] = values[get_global_id(0)];
    values[get_global_id(0)] = kept;
}
