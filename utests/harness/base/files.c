#include "files.h"

#include "text.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *read_stream(FILE *stream, size_t limit, size_t *length)
{
    struct stat about;
    bool too_large = fstat(fileno(stream), &about) == 0 && S_ISREG(about.st_mode) &&
                     (size_t)about.st_size > limit;
    char *text = NULL;
    size_t used = 0;
    for (size_t capacity = 4096; !too_large; capacity *= 2) {
        text = resize(text, capacity + 1, 1);
        used += fread(text + used, 1, capacity - used, stream);
        too_large = used > limit;
        if (used < capacity)
            break;
    }
    if (too_large || ferror(stream)) {
        errno = too_large ? EFBIG : errno;
        free(text);
        return NULL;
    }
    text[used] = '\0';
    *length = used;
    return text;
}

char *file_read(const char *path, size_t limit, size_t *length)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return NULL;
    size_t used = 0;
    char *text = read_stream(stream, limit, &used);
    const int cause = errno;
    fclose(stream);
    errno = cause;
    if (text && text_starts_with(text, byte_order_mark)) {
        used -= strlen(byte_order_mark);
        memmove(text, text + strlen(byte_order_mark), used + 1);
    }
    if (length)
        *length = used;
    return text;
}

char *file_read_or_die(const char *path, const char *what, size_t limit, size_t *length)
{
    size_t used;
    char *text = file_read(path, limit, &used);
    if (!text && errno == EFBIG)
        die("%s: too large for %s; the limit is %zu MiB", path, what, limit >> 20);
    if (!text)
        die("%s: cannot read %s: %s", path, what, strerror(errno));
    if (strlen(text) != used)
        die("%s: %s must be UTF-8 text, but this holds NUL bytes (binary, or UTF-16?)", path, what);
    if (length)
        *length = used;
    return text;
}

static bool outliving_failures, has_failed;

void output_outlive_failures(void)
{
    outliving_failures = true;
}

bool output_has_failed(void)
{
    return has_failed;
}

static void report_unwritten(const char *path, int cause)
{
    if (!outliving_failures)
        die("cannot write %s: %s", path, strerror(cause));
    warning("cannot write %s: %s", path, strerror(cause));
    has_failed = true;
}

bool output_is_stdout(const char *path)
{
    return text_equal(path, "-") || text_equal(path, "/dev/stdout");
}

bool output_is_file(const char *path)
{
    struct stat about;
    return strcmp(path, "-") != 0 && !text_starts_with(path, "/dev/std") &&
           (stat(path, &about) != 0 || S_ISREG(about.st_mode) || S_ISDIR(about.st_mode));
}

struct output_file output_open(const char *path)
{
    if (!*path || path_is_folder(path))
        die("cannot write '%s': it is %s", path, *path ? "a folder" : "not a file name");
    struct output_file file = {0};
    if (!output_is_file(path)) {
        file.path = text_copy(path);
        file.stream = strcmp(path, "-") == 0 ? stdout : fopen(path, "ae");
    } else {
        /* A symbolic link stays one, and a read-only file stays as it is. */
        char *target = realpath(path, NULL);
        file.path = target ? target : text_copy(path);
        file.temporary = text_format("%s.%d.tmp", file.path, (int)getpid());
        if (!target || access(target, W_OK) == 0)
            file.stream = fopen(file.temporary, "we");
    }
    if (!file.stream) {
        report_unwritten(path, errno);
        text_replace(&file.temporary, NULL);
        file.stream = fopen("/dev/null", "we");
    }
    if (!file.stream)
        exit(EXIT_COULD_NOT_RUN);
    return file;
}

void output_close(struct output_file *file)
{
    bool written = fflush(file->stream) == 0 && !ferror(file->stream);
    if (file->temporary)
        written = written && fsync(fileno(file->stream)) == 0;
    if (file->stream != stdout)
        written = fclose(file->stream) == 0 && written;
    if (file->temporary)
        written = written && rename(file->temporary, file->path) == 0;
    if (!written) {
        const int cause = errno;
        if (file->temporary)
            unlink(file->temporary);
        report_unwritten(file->path, cause);
    }
    free(file->path);
    free(file->temporary);
}

void output_check(const char *path)
{
    if (!output_is_file(path))
        return;
    struct output_file file = output_open(path);
    fclose(file.stream);
    if (file.temporary)
        unlink(file.temporary);
    free(file.path);
    free(file.temporary);
}

/* With its folder's links resolved. */
static char *resolve_folder(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char *folder = text_format("%.*s.", (int)(name - path), path), *real = realpath(folder, NULL);
    char *resolved = text_format("%s/%s", real ? real : folder, name);
    free(real);
    free(folder);
    return resolved;
}

bool paths_name_one_file(const char *a, const char *b)
{
    if (output_is_stdout(a) || output_is_stdout(b))
        return output_is_stdout(a) && output_is_stdout(b);
    struct stat x, y;
    if (stat(a, &x) == 0 && stat(b, &y) == 0)
        return S_ISREG(x.st_mode) && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
    char *first = resolve_folder(a), *second = resolve_folder(b);
    const bool same = text_equal(first, second);
    free(first);
    free(second);
    return same;
}

char *file_stamp(const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return text_copy("missing");
    return text_format("%ju-%jd-%jd.%09ld", (uintmax_t)about.st_ino, (intmax_t)about.st_size,
                       (intmax_t)about.st_mtim.tv_sec, about.st_mtim.tv_nsec);
}

bool path_is_folder(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

bool folder_create(const char *path)
{
    char *partial = text_copy(path);
    for (char *slash = strchr(partial, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(partial, 0777);
        *slash = '/';
    }
    free(partial);
    return mkdir(path, 0777) == 0 || path_is_folder(path);
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

const char *own_executable(void)
{
    static char *path;
    if (!path)
        path = realpath("/proc/self/exe", NULL);
    if (!path)
        die("cannot find this program's own file: %s", strerror(errno));
    return path;
}

char *path_beside_executable(const char *relative)
{
    const char *path = own_executable();
    return text_format("%.*s/%s", (int)(strrchr(path, '/') - path), path, relative);
}
