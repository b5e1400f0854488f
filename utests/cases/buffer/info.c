/* What clGetMemObjectInfo says of each kind of buffer. */
#include "tracked_buffer.h"

#define QUERY(buffer, name, variable)                                                              \
    OCL_CALL(clGetMemObjectInfo, (buffer).object, name, sizeof(variable), &(variable), NULL)

static void buffer_info(void)
{
    const struct tracked_buffer buffer = track_buffer(ocl_axis(0), 1001);
    cl_mem_object_type type;
    size_t size, offset;
    cl_mem parent;
    void *host;

    QUERY(buffer, CL_MEM_TYPE, type);
    QUERY(buffer, CL_MEM_SIZE, size);
    QUERY(buffer, CL_MEM_OFFSET, offset);
    QUERY(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, parent);
    QUERY(buffer, CL_MEM_HOST_PTR, host);
    OCL_ASSERT_EQUAL(type, CL_MEM_OBJECT_BUFFER);
    OCL_ASSERT_EQUAL(size, buffer.size);
    OCL_ASSERT_EQUAL(offset, buffer.offset);
    OCL_ASSERT(parent == (buffer.whole == buffer.object ? NULL : buffer.whole));
    OCL_ASSERT(host == buffer.host);
}

OCL_CASE(buffer_info, "A buffer reports its size, its host memory and its place in a parent.")
{
    declare_buffer_kinds();
}
