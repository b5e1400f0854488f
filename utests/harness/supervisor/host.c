#include "host.h"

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

double host_load(void)
{
    double load = 0;
    getloadavg(&load, 1);
    return load;
}

void host_describe(struct host *host)
{
    struct utsname system = {0};
    uname(&system);
    text_replace(&host->name, text_copy(system.nodename));
    text_replace(&host->cpu, host_cpu_name());
    text_replace(&host->os,
                 text_format("%s %s %s", system.sysname, system.release, system.machine));
    host->cores = usable_cores();
    host->memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    host->load_before = host_load();
}
