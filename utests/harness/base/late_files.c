#include "late_files.h"

#include "files.h"
#include "text.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOLDER "%s/late-libraries"

void late_files_add(const char *kernel_cache, const char *path)
{
    char *link = text_format(FOLDER, kernel_cache), *stamp = file_stamp(path);
    char *target = *path == '/' ? text_copy(path) : realpath(path, NULL);
    mkdir(link, 0777);
    text_append(&link, "/%s", stamp);
    /* It fails if an earlier worker has made the link. */
    const int result = target ? symlink(target, link) : 0;
    (void)result;
    free(target);
    free(stamp);
    free(link);
}

bool late_files_have_changed(const char *kernel_cache)
{
    char *path = text_format(FOLDER, kernel_cache);
    DIR *folder = opendir(path);
    bool changed = false;
    for (const struct dirent *entry; folder && !changed && (entry = readdir(folder));) {
        char *link = text_format("%s/%s", path, entry->d_name), *stamp = file_stamp(link);
        changed = *entry->d_name != '.' && !text_equal(stamp, entry->d_name);
        free(stamp);
        free(link);
    }
    if (folder)
        closedir(folder);
    free(path);
    return changed;
}
