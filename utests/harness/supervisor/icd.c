#include "icd.h"

#include "files.h"
#include "list_file.h"
#include "text.h"

#include <dirent.h>
#include <elf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VENDORS "/etc/OpenCL/vendors"
#define ADVICE "Give an .icd file, a folder of them, or the driver's library"

static bool is_library(const char *path, const char *flag)
{
    char magic[SELFMAG] = "";
    FILE *file = fopen(path, "rbe");
    if (!file)
        die("%s %s: %s. " ADVICE, flag, path, strerror(errno));
    const bool whole = fread(magic, sizeof magic, 1, file) == 1;
    fclose(file);
    return whole && memcmp(magic, ELFMAG, SELFMAG) == 0;
}

static void add_library(struct words *libraries, const char *library, const char *flag)
{
    char *printable = text_printable(library, strlen(library));
    if (!text_equal(printable, library))
        die("%s: the library's name is not UTF-8 text. " ADVICE, flag);
    free(printable);
    words_add(libraries, library);
}

/* For a bare name the dynamic linker would take the system's copy, though a build's .icd file means
 * the build's. That lies beside the file, or under the prefix that holds etc/OpenCL/vendors. */
static char *find_own_library(const char *icd, const char *name)
{
    static const char *const places[] = {"lib", "lib64", ("lib/" CLAFOUTIS_LIBRARY_ARCHITECTURE)};
    char *folder = *name == '/' ? NULL : realpath(icd, NULL);
    if (!folder)
        return NULL;
    *strrchr(folder, '/') = '\0';
    const int prefix =
        text_ends_with(folder, VENDORS) ? (int)(strlen(folder) - strlen(VENDORS)) : 0;
    char *library = text_format("%s/%s", folder, name);
    for (size_t i = 0; prefix && i < COUNT(places) && access(library, F_OK) != 0; i++)
        text_replace(&library, text_format("%.*s/%s/%s", prefix, folder, places[i], name));
    if (access(library, F_OK) != 0)
        text_replace(&library, NULL);
    free(folder);
    return library;
}

static void add_icd_file(struct words *libraries, const char *path, const char *flag)
{
    struct list_file file = list_file_read(path, "an .icd file");
    size_t entries = 0;
    for (size_t i = 0; i < file.count; i++)
        if (list_line_is_entry(file.lines[i]) && !entries++) {
            char *own = find_own_library(path, file.lines[i]);
            add_library(libraries, own ? own : file.lines[i], flag);
            free(own);
        }
    if (entries != 1)
        die("%s %s: an .icd file holds one line, the name of a library. " ADVICE, flag, path);
    list_file_free(&file);
}

static int is_icd_file(const struct dirent *entry)
{
    return text_ends_with(entry->d_name, ".icd");
}

static void add_folder(struct words *libraries, const char *folder, const char *flag)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_icd_file, alphasort);
    if (count <= 0)
        die("%s %s: %s. " ADVICE, flag, folder,
            count ? strerror(errno) : "the folder holds no .icd file");
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", folder, entries[i]->d_name);
        add_icd_file(libraries, path, flag);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

struct words icd_libraries(const struct driver_request *request)
{
    struct words libraries = {0};
    if (path_is_folder(request->path)) {
        add_folder(&libraries, request->path, request->flag);
    } else if (is_library(request->path, request->flag)) {
        char *absolute = realpath(request->path, NULL);
        add_library(&libraries, absolute, request->flag);
        free(absolute);
    } else {
        add_icd_file(&libraries, request->path, request->flag);
    }
    return libraries;
}

char *icd_make_vendors_folder(const char *parent, const struct words *libraries)
{
    char *folder = text_format("%s/vendors-XXXXXX", parent);
    if (!mkdtemp(folder))
        die("cannot make a folder in %s: %s", parent, strerror(errno));
    for (size_t index = 0; index < libraries->count; index++) {
        char *path = text_format("%s/%03zu.icd", folder, index);
        FILE *file = fopen(path, "we");
        if (!file || fprintf(file, "%s\n", libraries->items[index]) < 0 || fclose(file) != 0)
            die("cannot write %s: %s", path, strerror(errno));
        free(path);
    }
    text_append(&folder, "/");
    return folder;
}
