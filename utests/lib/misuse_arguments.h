/* Arguments that many calls share, each with the ways to get it wrong; see misuse.h. Of invalid
 * objects a driver has to detect only NULL. */
#ifndef CLAFOUTIS_LIB_MISUSE_ARGUMENTS_H
#define CLAFOUTIS_LIB_MISUSE_ARGUMENTS_H

#include "utests/lib/misuse.h"
#include "utests/lib/samples.h"

#define OCL_THE_DEVICE OCL_NEEDED("device", CL_INVALID_DEVICE, device)
#define OCL_THE_CONTEXT OCL_NEEDED("context", CL_INVALID_CONTEXT, ctx)
#define OCL_THE_QUEUE OCL_NEEDED("queue", CL_INVALID_COMMAND_QUEUE, queue)
#define OCL_A_MEMORY(object) OCL_NEEDED("memory", CL_INVALID_MEM_OBJECT, object)
#define OCL_A_PROGRAM(object) OCL_NEEDED("program", CL_INVALID_PROGRAM, object)
#define OCL_A_KERNEL(object) OCL_NEEDED("kernel", CL_INVALID_KERNEL, object)
#define OCL_AN_EVENT(object) OCL_NEEDED("event", CL_INVALID_EVENT, object)

/* The last three arguments of a command. */
#define OCL_THE_EVENTS ocl_wait_count(), ocl_wait_list(), ocl_event_place()
cl_uint ocl_wait_count(void);
const cl_event *ocl_wait_list(void);
cl_event *ocl_event_place(void);

/* The last four arguments of a query whose answer is one value of that type. */
#define OCL_THE_QUESTION(query, type)                                                              \
    OCL_NUMBER(CL_INVALID_VALUE, query, {"unknown_name", OCL_UNKNOWN_NAME}, {"name_0", 0}),        \
        OCL_NUMBER(CL_INVALID_VALUE, sizeof(type), {"short_room", sizeof(type) - 1},               \
                   {"no_room", 0}),                                                                \
        ocl_guarded(sizeof(type)), OCL_ALSO("without_size", OCL_SIZES(0), NULL)

/* Variants for clRetain... and clRelease... of the object that the expression makes. */
#define OCL_COUNTING_VARIANTS(Type, error, made)                                                   \
    OCL_CALL_VARIANT(clRetain##Type, OCL_NEEDED("object", error, made));                           \
    OCL_CALL_VARIANT(clRelease##Type, OCL_NEEDED("object", error, made))

/* The flags and host_ptr of a new buffer or image of that many bytes. */
cl_mem_flags ocl_creation_flags(void);
void *ocl_creation_pointer(size_t bytes);
const cl_mem_properties *ocl_memory_properties(void);
/* For a sub-buffer or an image over a buffer: that buffer, of `bytes`, and the view's flags. */
cl_mem ocl_viewed_buffer(size_t bytes);
cl_mem_flags ocl_view_flags(void);
cl_map_flags ocl_map_flags(void);
/* The pattern and pattern_size of a fill, which is 4 unless it is wrong. */
#define OCL_THE_PATTERN ocl_pattern_bytes(), ocl_pattern_size()
const void *ocl_pattern_bytes(void);
size_t ocl_pattern_size(void);
/* Its size: a multiple of each of those. */
size_t ocl_fill_size(void);

/* Of a kernel with one argument. */
cl_uint ocl_argument_index(void);
/* OCL_THE_QUEUE, or wrongly a queue of another context than the call's objects. */
#define OCL_THE_QUEUE_OF_OBJECTS                                                                   \
    OCL_WRONG("foreign_queue", CL_INVALID_CONTEXT, OCL_THE_QUEUE,                                  \
              ocl_new_queue(ocl_foreign_context(), 0))
/* `ctx`, or where the device can be partitioned, wrongly a context of only a part of it. */
cl_context ocl_context_of_device(void);

#endif
