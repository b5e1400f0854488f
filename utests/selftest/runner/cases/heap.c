/* Cases that damage their process, at once or for whichever case comes next. */
#include "trace.h"

#include <malloc.h>

static void past_guarded_block(void)
{
    memset(ocl_alloc(100), 0, 101);
}

/* Overwrites the allocator's record of the next block, which free() then reads. */
static void past_malloc_block(void)
{
    void *(*volatile opaque_memset)(void *, int, size_t) = memset;
    char *block = malloc(5000);
    opaque_memset(block, 0xff, malloc_usable_size(block) + 16);
    free(block);
}

OCL_NAMED_CASE(heap, "heap", past_guarded_block, "Writes past the end of a block.")
{
    OCL_UTEST("guarded");
    OCL_UTEST("malloc", .run = past_malloc_block);
}

static bool damaged;

static void culprit(void)
{
    damaged = true;
}

static void victim(void)
{
    if (damaged)
        abort();
}

OCL_NAMED_CASE(latent, "latent", culprit, "Does damage that only a later case trips over.")
{
    OCL_UTEST("culprit");
    OCL_UTEST("victim", .run = victim);
}
