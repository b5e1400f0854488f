#include "trace.h"

#include <fcntl.h>
#include <unistd.h>

const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static int open_in_folder(const char *name, int flags)
{
    OCL_ASSERTM(*setting("SELFTEST_FOLDER"), "SELFTEST_FOLDER is not set");
    const char *path = ocl_format("%s/%s", setting("SELFTEST_FOLDER"), name);
    return open(path, O_WRONLY | O_CREAT | flags, 0600);
}

void trace(const char *word)
{
    const int file = open_in_folder("trace", O_APPEND);
    OCL_ASSERT(dprintf(file, "%d %s %zu\n", getpid(), word, ocl_random_below(SIZE_MAX)) > 0);
    close(file);
}

bool is_first_time(const char *name)
{
    const int file = open_in_folder(name, O_EXCL);
    return file >= 0 && close(file) == 0;
}

void hang(void)
{
    for (;;)
        pause();
}
