#include "host_threads.h"

#include "utests/utest_helper.h"

#include <omp.h>
#include <sched.h>

static int nth_cpu(const cpu_set_t *cpus, int index)
{
    int cpu = 0;
    while (!CPU_ISSET(cpu, cpus) || index-- > 0)
        cpu++;
    return cpu;
}

/* A driver's threads would inherit the single CPU. */
static void unpin_main_thread(void *allowed)
{
    sched_setaffinity(0, sizeof(cpu_set_t), allowed);
}

void host_pin_threads(void)
{
    static cpu_set_t allowed;
    if (!ocl_is_benchmark())
        return;
    ocl_note("threads", "%d", omp_get_max_threads());
    if (omp_get_proc_bind() != omp_proc_bind_false ||
        sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    ocl_defer(unpin_main_thread, &allowed);

#pragma omp parallel
    {
        cpu_set_t own;
        CPU_ZERO(&own);
        CPU_SET(nth_cpu(&allowed, omp_get_thread_num() % CPU_COUNT(&allowed)), &own);
        sched_setaffinity(0, sizeof own, &own);
    }
}
