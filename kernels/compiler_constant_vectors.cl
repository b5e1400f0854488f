/* Component k of element i is 10 i + k. A vector of 3 takes the room of 4. */
#define ROW(type, i) (type)(10 * i, 10 * i + 1, 10 * i + 2)
constant float3 floats[4] = {ROW(float3, 0), ROW(float3, 1), ROW(float3, 2), ROW(float3, 3)};
constant uchar3 bytes[4] = {ROW(uchar3, 0), ROW(uchar3, 1), ROW(uchar3, 2), ROW(uchar3, 3)};

kernel void compiler_constant_vectors(global int *out, uint reads_bytes)
{
    const size_t i = get_global_id(0);
    const int3 element = reads_bytes ? convert_int3(bytes[i]) : convert_int3(floats[i]);

    out[3 * i] = element.x;
    out[3 * i + 1] = element.y;
    out[3 * i + 2] = element.z;
}
