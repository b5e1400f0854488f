#include "driver_files.h"

#include "hash.h"
#include "result.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct survey {
    json_t *earlier, *loaded;
    uint64_t fingerprint, build;
};

/* The notes hold the linker's build ID, which tells builds apart where file times are fixed. */
static uint64_t hash_library(const struct dl_phdr_info *library, off_t size, struct timespec time)
{
    const int64_t stamp[] = {size, time.tv_sec, time.tv_nsec};
    uint64_t hash = hash_bytes(HASH_START, stamp, sizeof stamp);
    const char *headers = (const char *)library->dlpi_phdr;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        const ptrdiff_t offset = library->dlpi_addr + segment->p_vaddr - (uintptr_t)headers;
        if (segment->p_type == PT_NOTE)
            hash = hash_bytes(hash, headers + offset, segment->p_memsz);
    }
    return random_mix(hash);
}

static int note_library(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    struct survey *survey = context;
    struct stat file;
    if (stat(library->dlpi_name, &file) != 0 ||
        json_object_get(survey->earlier, library->dlpi_name))
        return 0;
    json_object_set_new_nocheck(survey->earlier, library->dlpi_name, json_true());
    json_array_append_new(survey->loaded, json_printable(library->dlpi_name));
    /* A sum, because the order of loading may vary. */
    survey->fingerprint += hash_library(library, file.st_size, file.st_mtim);
    survey->build += hash_library(library, file.st_size, (struct timespec){0});
    return 0;
}

/* The ICD loader passes over a broken driver in silence. */
static json_t *load_errors(json_t *libraries)
{
    json_t *errors = json_array(), *library;
    size_t index;
    json_array_foreach(libraries, index, library) {
        void *handle = dlopen(json_string_value(library), RTLD_LAZY);
        if (!handle)
            json_array_append_new(errors, json_printable(dlerror()));
        else if (!dlsym(handle, "clGetExtensionFunctionAddress") &&
                 !dlsym(handle, "clIcdGetPlatformIDsKHR"))
            json_array_append_new(errors, json_sprintf("%s is a library, but not an OpenCL driver",
                                                       json_string_value(library)));
    }
    return errors;
}

json_t *driver_files_survey(json_t *(*load)(void), json_t *expected)
{
    struct survey survey = {.earlier = json_object()};
    dl_iterate_phdr(note_library, &survey);
    json_t *found = load();
    survey = (struct survey){.earlier = survey.earlier, .loaded = json_array()};
    dl_iterate_phdr(note_library, &survey);
    json_decref(survey.earlier);

    char *digits = hash_digits(survey.fingerprint);
    json_object_set_new(found, "fingerprint", json_string(digits));
    json_object_set_new(found, "build", json_sprintf("%016llx", (unsigned long long)survey.build));
    json_object_set_new(found, "libraries", survey.loaded);
    json_object_set_new(found, "load_errors", load_errors(expected));
    free(digits);
    return found;
}
