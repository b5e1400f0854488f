/* Beignet's whole files in memory. */
#include "files.h"
#include "utests/utest_helper.h"

#include <errno.h>

struct cl_file_map {
    char *bytes;
    size_t size;
};

cl_file_map_t *cl_file_map_new(void)
{
    return calloc(1, sizeof(cl_file_map_t));
}

int cl_file_map_open(cl_file_map_t *map, const char *path)
{
    free(map->bytes);
    map->bytes = file_read(path, INT_MAX, &map->size);
    if (map->bytes)
        return CL_FILE_MAP_SUCCESS;
    map->size = 0;
    return errno == ENOENT ? CL_FILE_MAP_FILE_NOT_FOUND : CL_FILE_MAP_FAILED_TO_MMAP;
}

cl_bool cl_file_map_is_mapped(const cl_file_map_t *map)
{
    return map->bytes != NULL;
}

const char *cl_file_map_begin(const cl_file_map_t *map)
{
    return map->bytes;
}

const char *cl_file_map_end(const cl_file_map_t *map)
{
    return map->bytes ? map->bytes + map->size : NULL;
}

size_t cl_file_map_size(const cl_file_map_t *map)
{
    return map->size;
}

void cl_file_map_delete(cl_file_map_t *map)
{
    if (map)
        free(map->bytes);
    free(map);
}
