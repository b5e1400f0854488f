#include "host.h"

#include "result.h"
#include "text.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

char *host_cpu_name(void)
{
    char *name = NULL;
    FILE *info = fopen("/proc/cpuinfo", "re");
    /* Arm has no model name, only a part number. */
    for (char line[256]; info && !name && fgets(line, sizeof line, info);)
        if ((text_starts_with(line, "model name") || text_starts_with(line, "CPU part")) &&
            strchr(line, ':'))
            name = text_copy(text_trim(strchr(line, ':') + 1));
    if (info)
        fclose(info);
    return name ? name : text_copy("unknown CPU");
}

static long usable_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
}

bool host_has_all_cores(void)
{
    return usable_cores() == sysconf(_SC_NPROCESSORS_ONLN);
}

json_t *host_load(void)
{
    double load = 0;
    getloadavg(&load, 1);
    return json_real(load);
}

json_t *host_describe(void)
{
    struct utsname system = {0};
    uname(&system);
    char *cpu = host_cpu_name();
    char *os = text_format("%s %s %s", system.sysname, system.release, system.machine);
    json_t *host = json_pack("{so so sI sI so so}", "name", json_printable(system.nodename), "cpu",
                             json_printable(cpu), "cores", (json_int_t)usable_cores(), "memory",
                             (json_int_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), "os",
                             json_printable(os), "load_before", host_load());
    free(cpu);
    free(os);
    return host;
}
