#include "utests/lib/guarded.h"

#include <sys/mman.h>
#include <unistd.h>

struct pages {
    char *start;
    size_t bytes;
};

static void unmap(void *argument)
{
    const struct pages *pages = argument;
    munmap(pages->start, pages->bytes);
}

void *ocl_guarded(size_t bytes)
{
    const size_t page = sysconf(_SC_PAGESIZE), usable = ocl_round_up(bytes, page);
    struct pages *pages = ocl_alloc(sizeof *pages);
    pages->bytes = usable + page;
    pages->start =
        mmap(NULL, pages->bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages->start == MAP_FAILED || mprotect(pages->start + usable, page, PROT_NONE) != 0)
        ocl_skip_for_machine("cannot map %zu bytes and a guard page", bytes);
    ocl_defer(unmap, pages);
    return memset(pages->start + usable - bytes, OCL_POISON, bytes);
}

void *ocl_guarded_copy(const void *contents, size_t bytes)
{
    return memcpy(ocl_guarded(bytes), contents, bytes);
}

const char *ocl_guarded_text(const char *text)
{
    return ocl_guarded_copy(text, strlen(text) + 1);
}
