/* Samples the clock of one SCOPE in both forms, around work that the compiler cannot move. */
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

kernel void builtin_kernel_clock(global ulong *samples, volatile global uint *counter, uint steps)
{
    samples[0] = JOIN(clock_read_, SCOPE)();
    for (uint i = 0; i < steps; i++)
        *counter += 1;
    const uint2 halves = JOIN(clock_read_hilo_, SCOPE)();
    samples[1] = upsample(halves.hi, halves.lo);
    for (uint i = 0; i < steps; i++)
        *counter += 1;
    samples[2] = JOIN(clock_read_, SCOPE)();
}
