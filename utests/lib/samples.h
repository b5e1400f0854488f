/* Small objects and commands, for cases that need just any one of a kind. Each skips on a device
 * that lacks what it needs. */
#ifndef CLAFOUTIS_LIB_SAMPLES_H
#define CLAFOUTIS_LIB_SAMPLES_H

#include "utests/lib/memory.h"
#include "utests/lib/queueing.h"

/* Makes `ctx` and `queue` new ones, until the case ends or switches back. */
void ocl_switch_to_new_context(void);
void ocl_switch_back(void);

/* Zeroed, with room for whatever a call that should be refused might read or write. */
void *ocl_scratch(void);
/* Of OCL_STATE_BYTES bytes. */
cl_mem ocl_sample_buffer(cl_context context, cl_mem_flags flags);
/* A sub-buffer of ocl_base_alignment() bytes, which begins that far into its parent. */
cl_mem ocl_sample_part(cl_mem parent);
/* A buffer of four times that size. */
cl_mem ocl_sample_parent(cl_mem_flags flags);
size_t ocl_base_alignment(void);
/* A square of 4-byte pixels, OCL_STATE_BYTES in all. */
enum { OCL_SAMPLE_SIDE = 8 };
cl_mem ocl_sample_image(cl_mem_flags flags);
#define OCL_SAMPLE_FORMAT ((cl_image_format){CL_RGBA, CL_UNSIGNED_INT8})
/* The description of an image of any type, with OCL_SAMPLE_SIDE pixels on each of its axes. */
cl_image_desc ocl_sample_shape(const struct ocl_image_type *type);
cl_mem ocl_sample_image_of(const struct ocl_image_type *type, cl_mem_flags flags);
cl_mem ocl_sample_pipe(void);
bool ocl_can_partition(cl_device_partition_property way);
/* A sub-device of one compute unit. */
cl_device_id ocl_sample_sub_device(void);
/* Coarse-grained, of OCL_STATE_BYTES bytes. */
void *ocl_sample_svm(void);
cl_sampler ocl_sample_sampler(void);
/* A kernel of samples.cl. It becomes `kernel`. */
cl_kernel ocl_sample_kernel(const char *name);
/* The event of a command that has completed. */
cl_event ocl_sample_event(cl_command_queue on);

/* A legal command that moves OCL_STATE_BYTES bytes, to be enqueued once. Its buffers, images and
 * host target hold OCL_STALE bytes; host memory and patterns that it reads are OCL_FRESH. A mapping
 * that it makes is undone when the case ends. */
enum { OCL_FRESH = 0x5a, OCL_STALE = 0x11 };
struct ocl_command *ocl_sample_command(cl_command_type type);
void *ocl_sample_bytes(int value);

#define ocl_sample_buffer(...) OCL_AT(ocl_sample_buffer(__VA_ARGS__))
#define ocl_sample_part(...) OCL_AT(ocl_sample_part(__VA_ARGS__))
#define ocl_sample_parent(...) OCL_AT(ocl_sample_parent(__VA_ARGS__))
#define ocl_sample_image(...) OCL_AT(ocl_sample_image(__VA_ARGS__))
#define ocl_sample_shape(...) OCL_AT(ocl_sample_shape(__VA_ARGS__))
#define ocl_sample_image_of(...) OCL_AT(ocl_sample_image_of(__VA_ARGS__))
#define ocl_sample_pipe() OCL_AT(ocl_sample_pipe())
#define ocl_sample_sub_device() OCL_AT(ocl_sample_sub_device())
#define ocl_sample_svm() OCL_AT(ocl_sample_svm())
#define ocl_sample_sampler() OCL_AT(ocl_sample_sampler())
#define ocl_sample_kernel(...) OCL_AT(ocl_sample_kernel(__VA_ARGS__))
#define ocl_sample_event(...) OCL_AT(ocl_sample_event(__VA_ARGS__))
#define ocl_sample_command(...) OCL_AT(ocl_sample_command(__VA_ARGS__))

#endif
