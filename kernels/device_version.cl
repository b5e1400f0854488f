kernel void device_version(global uint *out, local uint *first, local uint *second, uint use_first)
{
    local uint *scratch = use_first ? first : second;

    *scratch = 7;
    barrier(CLK_LOCAL_MEM_FENCE);
    *out = *second;
}
