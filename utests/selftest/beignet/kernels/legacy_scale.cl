#ifndef FACTOR
#define FACTOR 2
#endif

kernel void legacy_scale(global const int *in, global int *out)
{
    out[get_global_id(0)] = FACTOR * in[get_global_id(0)];
}

kernel void legacy_negate(global const int *in, global int *out)
{
    out[get_global_id(0)] = -in[get_global_id(0)];
}
