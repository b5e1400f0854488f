/* Beignet's file maps and pictures, on files that test_files.py writes. */
#include "utest_file_map.hpp"

static void file_map(void)
{
    cl_file_map_t *map = cl_file_map_new();
    OCL_ASSERT_EQUAL(cl_file_map_open(map, "mapped"), CL_FILE_MAP_SUCCESS);
    OCL_ASSERT(cl_file_map_is_mapped(map) && *cl_file_map_end(map) == 0);
    OCL_ASSERT_EQUAL(cl_file_map_size(map), 4096);
    OCL_ASSERT_EACH_EQUAL(i, 4096, (uint8_t)cl_file_map_begin(map)[i], (uint8_t)i);

    OCL_ASSERT_EQUAL(cl_file_map_open(map, "absent"), CL_FILE_MAP_FILE_NOT_FOUND);
    OCL_ASSERT(!cl_file_map_is_mapped(map) && cl_file_map_size(map) == 0);
    OCL_ASSERT_EQUAL(cl_file_map_open(map, "."), CL_FILE_MAP_FAILED_TO_MMAP);
    cl_file_map_delete(map);
}
MAKE_UTEST_FROM_FUNCTION(file_map)

static void picture_copy(void)
{
    int width = 0, height = 0;
    int *pixels = cl_read_bmp("given.bmp", &width, &height);
    ocl_defer(free, pixels);
    printf("%d by %d, from %08x\n", width, height, pixels[0]);
    cl_write_bmp(pixels, width, height, "copy.bmp");
}
MAKE_UTEST_FROM_FUNCTION(picture_copy)

static void picture_check(void)
{
    int width = 0, height = 0;
    int *pixels = cl_read_bmp("given.bmp", &width, &height);
    ocl_defer(free, pixels);
    printf("%d\n", cl_check_image(pixels, width, height, "reference.bmp"));
    OCL_CHECK_IMAGE(pixels, width, height, "reference.bmp");
}
MAKE_UTEST_FROM_FUNCTION(picture_check)
