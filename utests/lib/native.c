#include "native.h"

#include <sched.h>

static cpu_set_t allowed;

int ocl_vector_bytes(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return 64;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return 32;
#endif
    return 16;
}

/* A driver's threads would inherit the single CPU. */
static void unpin_main_thread(void *cpus)
{
    sched_setaffinity(0, sizeof(cpu_set_t), cpus);
}

bool ocl_begin_pinning(int threads, bool already_placed)
{
    ocl_note("threads", "%d", threads);
    if (!ocl_is_benchmark() || already_placed || sched_getaffinity(0, sizeof allowed, &allowed))
        return false;
    ocl_defer(unpin_main_thread, &allowed);
    return true;
}

void ocl_pin_thread(int index)
{
    cpu_set_t own = {0};
    int cpu = 0;

    for (index %= CPU_COUNT(&allowed); !CPU_ISSET(cpu, &allowed) || index-- > 0;)
        cpu++;
    CPU_SET(cpu, &own);
    sched_setaffinity(0, sizeof own, &own);
}
