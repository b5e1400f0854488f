/* Beignet's names for whole files and for pictures. */
#ifndef CLAFOUTIS_API_BEIGNET_FILES_H
#define CLAFOUTIS_API_BEIGNET_FILES_H

#include "check.h"
#include "opencl_headers.h"

/* A file's bytes in memory, with a 0 after them so that source code is a C string. */
typedef struct cl_file_map cl_file_map_t;
enum { CL_FILE_MAP_SUCCESS, CL_FILE_MAP_FILE_NOT_FOUND, CL_FILE_MAP_FAILED_TO_MMAP };

cl_file_map_t *cl_file_map_new(void);
/* Returns one of the three statuses, and drops any file that the map held. */
int cl_file_map_open(cl_file_map_t *map, const char *path);
cl_bool cl_file_map_is_mapped(const cl_file_map_t *map);
const char *cl_file_map_begin(const cl_file_map_t *map);
const char *cl_file_map_end(const cl_file_map_t *map);
size_t cl_file_map_size(const cl_file_map_t *map);
void cl_file_map_delete(cl_file_map_t *map);

/* Pictures are uncompressed 24-bit BMP files. A pixel is 0xAABBGGRR, and the bottom row comes
 * first. Reading searches the kernel folders, and the caller frees the pixels. */
int *cl_read_bmp(const char *file, int *width, int *height);
void cl_write_bmp(const int *pixels, int width, int height, const char *path);
/* Whether the pixels look like the picture in `file`; docs/beignet.md gives the tolerance. */
int cl_check_image(const int *pixels, int width, int height, const char *file);
void ocl_assert_picture(const int *pixels, int width, int height, const char *file);

#define cl_read_bmp(...) OCL_AT(cl_read_bmp(__VA_ARGS__))
#define cl_write_bmp(...) OCL_AT(cl_write_bmp(__VA_ARGS__))
#define cl_check_image(...) OCL_AT(cl_check_image(__VA_ARGS__))
#define OCL_CHECK_IMAGE(...) OCL_AT(ocl_assert_picture(__VA_ARGS__))

#endif
