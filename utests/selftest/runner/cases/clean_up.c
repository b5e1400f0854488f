/* One variant leaves things behind; the next, in the same worker, finds them gone. */
#include "trace.h"

static cl_mem witness;
static char released[3];

static void note_release(void *letter)
{
    released[strlen(released)] = *(char *)letter;
}

static void leave(void)
{
    OCL_CREATE_BUFFER(buf[3], 0, 64, NULL);
    OCL_MAP_BUFFER(3);
    witness = buf[3];
    OCL_CALL((clRetainMemObject), witness);
    locals[0] = globals[0] = 7;
    ocl_defer(note_release, "a");
    ocl_defer(note_release, "b");
    ocl_skip("leaves by a jump");
}

static cl_uint count_of(cl_mem_info query)
{
    cl_uint count = 0;
    OCL_CALL(clGetMemObjectInfo, witness, query, sizeof count, &count, NULL);
    return count;
}

static void look(void)
{
    OCL_ASSERT(witness && !buf[3] && !buf_data[3] && !locals[0] && !globals[0]);
    OCL_ASSERT(strcmp(released, "ba") == 0);
    OCL_ASSERT_EQUAL(count_of(CL_MEM_MAP_COUNT), 0);
    /* The driver may drop the unmap command's own reference just after clFinish returns. */
    for (const double deadline = ocl_now() + 60; count_of(CL_MEM_REFERENCE_COUNT) > 1;)
        OCL_ASSERT(ocl_now() < deadline);
    OCL_CALL(ocl_release_uncounted_mem, witness);
}

OCL_NAMED_CASE(clean_up, "clean_up", leave, "Checks that what a case made is released for it.")
{
    OCL_UTEST("leave");
    OCL_UTEST("look", .run = look);
}
