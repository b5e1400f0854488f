/* Buffers, images and samplers; poisoned outputs; reading results back. */
#ifndef CLAFOUTIS_API_MEMORY_H
#define CLAFOUTIS_API_MEMORY_H

#include "device.h"

enum { MAX_BUFFER_N = 16 };
/* Cleared before each case. What OCL_MAP_BUFFER leaves mapped is unmapped. */
extern cl_mem buf[MAX_BUFFER_N];
extern void *buf_data[MAX_BUFFER_N];

/* Poison bytes read as a NaN in every floating-point type. */
enum { OCL_POISON = 0xff };

/* A buffer that kernels may read and write, holding a copy of `contents`. */
cl_mem ocl_input_buffer(const void *contents, size_t bytes);
/* A 2D image, holding a copy of tightly packed `pixels` unless that is NULL. It skips the case
 * where the device lacks images, the format or the size. */
cl_mem ocl_image_2d(cl_mem_flags flags, cl_image_format format, size_t width, size_t height,
                    const void *pixels);

/* Any query of clGetImageInfo that gives a size_t. */
size_t ocl_image_number(cl_mem image, cl_image_info query);

/* Poisons a buffer or image now, and again before the last sample of OCL_MEASURE, so that only
 * timed work can pass the check. Returns its argument. */
cl_mem ocl_output(cl_mem object);
/* A new buffer, SVM or host memory, treated the same way, and followed by a guard: a write past its
 * end fails the case. The guard counts in CL_MEM_SIZE, but ocl_read and OCL_MAP_BUFFER omit it. */
cl_mem ocl_output_buffer(size_t bytes);
void *ocl_output_svm(cl_svm_mem_flags flags, size_t bytes);
void *ocl_output_host(size_t bytes);
/* The same for host memory that outlasts OCL_MEASURE, such as a mapping. */
void *ocl_output_memory(void *memory, size_t bytes);

/* The whole of a buffer, or of an image with its pixels tightly packed, from ocl_alloc. */
void *ocl_read(cl_mem object) __attribute__((returns_nonnull));

/* Maps the whole of buf[index], a buffer or an image, at buf_data[index]. */
void ocl_map(int index);
void ocl_unmap(int index);

#define ocl_input_buffer(...) OCL_AT(ocl_input_buffer(__VA_ARGS__))
#define ocl_image_2d(...) OCL_AT(ocl_image_2d(__VA_ARGS__))
#define ocl_image_number(...) OCL_AT(ocl_image_number(__VA_ARGS__))
#define ocl_output(...) OCL_AT(ocl_output(__VA_ARGS__))
#define ocl_output_buffer(...) OCL_AT(ocl_output_buffer(__VA_ARGS__))
#define ocl_output_svm(...) OCL_AT(ocl_output_svm(__VA_ARGS__))
#define ocl_read(...) OCL_AT(ocl_read(__VA_ARGS__))

/* Every read or map sets this, so that a benchmark that never reads its output can be refused. */
extern bool ocl_has_read_back;
#define OCL_READING(call) (__atomic_store_n(&ocl_has_read_back, true, __ATOMIC_RELAXED), call)
#define clEnqueueReadBuffer(...) OCL_READING(clEnqueueReadBuffer(__VA_ARGS__))
#define clEnqueueReadBufferRect(...) OCL_READING(clEnqueueReadBufferRect(__VA_ARGS__))
#define clEnqueueReadImage(...) OCL_READING(clEnqueueReadImage(__VA_ARGS__))
#define clEnqueueMapBuffer(...) OCL_READING(clEnqueueMapBuffer(__VA_ARGS__))
#define clEnqueueMapImage(...) OCL_READING(clEnqueueMapImage(__VA_ARGS__))

#define OCL_CREATE_BUFFER(buffer, flags, size, data)                                               \
    OCL_CALL2(clCreateBuffer, buffer, ctx, flags, size, data)
#define OCL_CREATE_IMAGE(image, flags, format, description, data)                                  \
    OCL_CALL2(clCreateImage, image, ctx, flags, format, description, data)
#define OCL_CREATE_SAMPLER(sampler, addressing, filter)                                            \
    OCL_CALL2(clCreateSampler, sampler, ctx, CL_FALSE, addressing, filter)
#define OCL_MAP_BUFFER(index) OCL_AT(ocl_map(index))
#define OCL_UNMAP_BUFFER(index) OCL_AT(ocl_unmap(index))
#define OCL_READ_IMAGE(image, origin, region, data)                                                \
    OCL_CALL(clEnqueueReadImage, queue, image, CL_TRUE, origin, region, 0, 0, data, 0, NULL, NULL)
#define OCL_WRITE_IMAGE(image, origin, region, data)                                               \
    OCL_CALL(clEnqueueWriteImage, queue, image, CL_TRUE, origin, region, 0, 0, data, 0, NULL, NULL)

#endif
