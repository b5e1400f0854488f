#include "driver_files.h"

#include "files.h"
#include "hash.h"
#include "late_files.h"
#include "lookup.h"
#include "text.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <glob.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Files that go into every kernel, by the library that reads them and from its folder. PoCL's own
 * cache takes no notice of them. */
static const struct {
    const char *library, *pattern;
} data_files[] = {
    {"libpocl", "{..,../..}/share/pocl/{*.bc,include/*.h}"}, /* installed */
    {"libpocl", "../kernel/*/*.bc"},                         /* in its build tree */
};

static int add_path(struct dl_phdr_info *library, size_t size, void *paths)
{
    (void)size;
    if (strchr(library->dlpi_name, '/'))
        words_add(paths, library->dlpi_name);
    return 0;
}

struct words driver_files_loaded(void)
{
    struct words paths = {0};
    dl_iterate_phdr(add_path, &paths);
    return paths;
}

const struct link_map *driver_files_find(const char *name)
{
    struct link_map *library = NULL;
    void *handle = *name ? dlopen(name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (handle) {
        dlinfo(handle, RTLD_DI_LINKMAP, &library);
        dlclose(handle);
    }
    return library;
}

/* A runner has some of the driver's dependencies loaded already, and which ones varies. */
static void add_with_dependencies(struct words *libraries, const char *name)
{
    const struct link_map *library = driver_files_find(name);
    if (!library || words_contain(libraries, library->l_name))
        return;
    words_add(libraries, library->l_name);

    ElfW(Addr) names = 0;
    for (const ElfW(Dyn) *entry = library->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_STRTAB)
            names = entry->d_un.d_ptr;
    /* The dynamic linker relocates this entry on most processors, but not on all. */
    names += names < library->l_addr ? library->l_addr : 0;
    const char *text = (const char *)library->l_ld + (ptrdiff_t)(names - (uintptr_t)library->l_ld);
    for (const ElfW(Dyn) *entry = library->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_NEEDED)
            add_with_dependencies(libraries, text + entry->d_un.d_val);
}

static void add_data_files(struct words *files, const char *library)
{
    char *path = realpath(library, NULL), *slash = path ? strrchr(path, '/') : NULL;
    for (size_t i = 0; slash && i < COUNT(data_files); i++) {
        if (!text_starts_with(slash + 1, data_files[i].library))
            continue;
        char *pattern = text_copy("");
        for (const char *c = path; c <= slash; c++)
            text_append(&pattern, "%s%c", strchr("\\*?[{", *c) ? "\\" : "", *c);
        text_append(&pattern, "%s", data_files[i].pattern);
        glob_t found = {0};
        glob(pattern, GLOB_BRACE, NULL, &found);
        for (size_t j = 0; j < found.gl_pathc; j++) {
            char *file = realpath(found.gl_pathv[j], NULL);
            if (file && !words_contain(files, file))
                words_add(files, file);
            free(file);
        }
        globfree(&found);
        free(pattern);
    }
    free(path);
}

struct sections {
    const char *file;
    const ElfW(Shdr) * headers;
    size_t count;
    const char *names;
};

/* None, unless the file is a library whose sections all lie within it. */
static struct sections sections_of(const char *file, size_t size)
{
    const ElfW(Ehdr) *header = (const void *)file;
    if (size < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_shoff + header->e_shnum * sizeof(ElfW(Shdr)) > size ||
        header->e_shstrndx >= header->e_shnum)
        return (struct sections){0};
    const ElfW(Shdr) *headers = (const void *)(file + header->e_shoff);
    for (size_t i = 0; i < header->e_shnum; i++)
        if (headers[i].sh_type != SHT_NOBITS && headers[i].sh_offset + headers[i].sh_size > size)
            return (struct sections){0};
    return (struct sections){file, headers, header->e_shnum,
                             file + headers[header->e_shstrndx].sh_offset};
}

static bool has_debug_information(const struct sections *sections)
{
    for (size_t i = 0; i < sections->count; i++)
        if (text_equal(sections->names + sections->headers[i].sh_name, ".debug_info"))
            return true;
    return false;
}

/* Of the sections that are loaded: either the notes, which hold the linker's build ID, or the rest.
 */
static uint64_t hash_sections(uint64_t hash, const struct sections *sections, bool notes)
{
    for (size_t i = 0; i < sections->count; i++) {
        const ElfW(Shdr) *each = &sections->headers[i];
        if (each->sh_flags & SHF_ALLOC && each->sh_type != SHT_NOBITS &&
            (each->sh_type == SHT_NOTE) == notes)
            hash = hash_bytes(hash, sections->file + each->sh_offset, each->sh_size);
    }
    return hash;
}

struct hashes {
    uint64_t fingerprint, build, code;
};

/* They are sums, because the order of loading may vary. Debug information names the folder of the
 * build, and so changes the size and the build ID; only such a library is read whole. */
static void add_to_hashes(struct hashes *hashes, const char *path, bool with_code_hash)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat about = {0};
    fstat(descriptor, &about);
    char *file = mmap(NULL, about.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (file == MAP_FAILED)
        return;
    const struct sections sections = sections_of(file, about.st_size);
    const int64_t size = about.st_size, time[] = {about.st_mtim.tv_sec, about.st_mtim.tv_nsec};
    const uint64_t build =
        hash_sections(hash_bytes(HASH_START, &size, sizeof size), &sections, true);
    const bool by_content = with_code_hash && has_debug_information(&sections);
    hashes->fingerprint += random_mix(hash_bytes(build, time, sizeof time));
    hashes->build += random_mix(build);
    hashes->code += random_mix(by_content ? hash_sections(HASH_START, &sections, false) : build);
    munmap(file, about.st_size);
}

void driver_files_survey(const struct words *before, bool with_code_hash,
                         struct inventory *inventory)
{
    struct driver_identity *driver = &inventory->driver;
    struct words loaded = driver_files_loaded();
    for (size_t i = 0; i < loaded.count; i++)
        if (!words_contain(before, loaded.items[i]))
            add_with_dependencies(&driver->libraries, loaded.items[i]);
    words_free(&loaded);
    /* Oclgrind, for one, is preloaded. */
    for (size_t i = 0; i < inventory->devices.count; i++)
        add_with_dependencies(&driver->libraries, inventory->devices.items[i].library);

    struct words files = {0};
    for (size_t i = 0; i < driver->libraries.count; i++) {
        words_add(&files, driver->libraries.items[i]);
        add_data_files(&files, driver->libraries.items[i]);
    }
    struct hashes hashes = {0};
    for (size_t i = 0; i < files.count; i++) {
        add_to_hashes(&hashes, files.items[i], with_code_hash);
        char *stamp = file_stamp(files.items[i]);
        named_texts_set(&inventory->files, files.items[i], stamp);
        free(stamp);
    }
    words_free(&files);
    driver->fingerprint = hash_digits(hashes.fingerprint);
    driver->build = hash_digits(hashes.build);
    driver->code = with_code_hash ? hash_digits(hashes.code) : NULL;
}

/* The libraries that were there when the driver had started, and those noted since. */
static struct lookup seen;
static time_t started;

void driver_files_note_start(void)
{
    struct words loaded = driver_files_loaded();
    for (size_t i = 0; i < loaded.count; i++)
        lookup_add(&seen, loaded.items[i], 0);
    words_free(&loaded);
    started = time(NULL);
}

/* A CPU driver may load each kernel as a library, from its cache or from a file that it has just
 * written. */
static bool is_compiled_kernel(const char *path, const char *kernel_cache)
{
    struct stat about;
    return text_starts_with(path, kernel_cache) ||
           text_starts_with(path, text_from_environment("POCL_CACHE_DIR", kernel_cache)) ||
           stat(path, &about) != 0 || about.st_mtime >= started;
}

void driver_files_note_late(const char *kernel_cache)
{
    struct words loaded = driver_files_loaded();
    for (size_t i = 0; i < loaded.count; i++) {
        const char *path = loaded.items[i];
        if (lookup_find(&seen, path) == LOOKUP_ABSENT && !is_compiled_kernel(path, kernel_cache)) {
            lookup_add(&seen, path, 0);
            late_files_add(kernel_cache, path);
        }
    }
    words_free(&loaded);
}
