#include "data_folders.h"

#include "files.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

struct folders {
    char **paths;
    size_t count;
};

static struct folders added[DATA_KIND_COUNT], searched[DATA_KIND_COUNT];

static void add_if_present(struct folders *folders, const char *path)
{
    char *resolved = path_is_folder(path) ? realpath(path, NULL) : NULL;
    if (resolved)
        APPEND(folders->paths, folders->count, resolved);
}

static void add_from_executable(struct folders *folders, const char *folder)
{
    char *path = *folder == '/' ? text_copy(folder) : path_beside_executable(folder);
    add_if_present(folders, path);
    free(path);
}

void data_folder_add(enum data_kind kind, const char *folder)
{
    add_from_executable(&added[kind], folder);
}

char *const *data_folders(enum data_kind kind)
{
    static const char *const installed[] = {"../share/clafoutis/kernels",
                                            "../share/clafoutis/expectations"};
    static const char *const in_source[] = {CLAFOUTIS_SOURCE_FROM_BUILD "/kernels",
                                            CLAFOUTIS_SOURCE_FROM_BUILD "/utests/expectations"};
    struct folders *folders = &searched[kind];
    if (folders->count)
        return folders->paths;

    char *from_user = kind == DATA_KERNELS ? text_copy(getenv("OCL_KERNEL_PATH")) : NULL;
    for (char *rest = from_user; rest;)
        add_if_present(folders, strsep(&rest, ":"));
    free(from_user);
    for (size_t i = 0; i < added[kind].count; i++)
        APPEND(folders->paths, folders->count, added[kind].paths[i]);
    add_from_executable(folders, installed[kind]);
    add_from_executable(folders, in_source[kind]);
    APPEND(folders->paths, folders->count, NULL);
    return folders->paths;
}
