/* Finding and reading the files of the kernel folders. */
#include "case_facts.h"
#include "data_folders.h"
#include "files.h"
#include "text.h"
#include "utests/utest_helper.h"

#include <errno.h>
#include <unistd.h>

enum { MAX_SOURCE_BYTES = 64 << 20, MAX_INCLUDE_DEPTH = 16 };

/* The files being read, innermost first. */
struct inclusion {
    const char *path;
    const struct inclusion *outer;
    int depth;
};

const char *ocl_kernel_path(const char *file)
{
    if (*file == '/')
        return access(file, F_OK) == 0 ? file : NULL;
    for (char *const *folder = data_folders(DATA_KERNELS); *folder; folder++) {
        const char *path = ocl_format("%s/%s", *folder, file);
        if (access(path, F_OK) == 0)
            return path;
    }
    return NULL;
}

static bool is_being_read(const char *path, const struct inclusion *inclusion)
{
    while (inclusion && strcmp(inclusion->path, path) != 0)
        inclusion = inclusion->outer;
    return inclusion != NULL;
}

/* Drivers disagree on -I paths with spaces, and their caches may miss a changed header. */
static void append_file(struct ocl_text *source, const char *file, const struct inclusion *current)
{
    char *text = file_read(current->path, MAX_SOURCE_BYTES, NULL);
    if (!text)
        ocl_fail("cannot read %s: %s", current->path, strerror(errno));
    ocl_defer(free, text);
    if (current->depth > MAX_INCLUDE_DEPTH)
        ocl_fail("%s: #include nests deeper than %d", file, MAX_INCLUDE_DEPTH);

    int number = 1;
    for (char *line; (line = strsep(&text, "\n")) && (text || *line); number++) {
        line[strlen(line) - text_ends_with(line, "\r")] = '\0';
        char name[256];
        const bool includes = sscanf(line, " # include \"%255[^\"]\"", name) == 1;
        const char *path = includes ? ocl_kernel_path(name) : NULL;
        if (!path) {
            ocl_append(source, "%s\n", line);
            continue;
        }
        if (!is_being_read(path, current)) {
            ocl_append(source, "#line 1 \"%s\"\n", name);
            append_file(source, name, &(struct inclusion){path, current, current->depth + 1});
        }
        ocl_append(source, "#line %d \"%s\"\n", number + 1, file);
    }
}

const char *ocl_kernel_source(const char *file)
{
    const char *path = ocl_kernel_path(file);
    if (!path) {
        struct ocl_text searched = {0};
        for (char *const *folder = data_folders(DATA_KERNELS); *folder; folder++)
            ocl_append(&searched, " %s", *folder);
        ocl_fail("no kernel file %s in:%s\nset OCL_KERNEL_PATH to its folder", file,
                 searched.chars ? searched.chars : " (no kernel folder exists)");
    }
    struct ocl_text source = {0};
    ocl_append(&source, "#line 1 \"%s\"\n", file);
    append_file(&source, file, &(struct inclusion){path, NULL, 0});

    facts_add_kernel_file(file, source.chars);
    return source.chars;
}
