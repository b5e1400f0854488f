/* As large a variable as the device must allow. */
#if LAST
global uint words[WORDS] = {[WORDS - 1] = LAST};
#else
global uint words[WORDS];
#endif

kernel void exchange(global uint *values)
{
    const uint kept = words[get_global_id(0)];

    words[get_global_id(0)] = values[get_global_id(0)];
    values[get_global_id(0)] = kept;
}
