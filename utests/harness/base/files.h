/* Reading and writing whole files. Every char * returned here is the caller's to free. */
#ifndef CLAFOUTIS_BASE_FILES_H
#define CLAFOUTIS_BASE_FILES_H

#include <stdbool.h>
#include <stdio.h>

/* A text file without its byte-order mark; `length` may be NULL. On failure, returns NULL and
 * sets errno: EFBIG for a file of over `limit` bytes. */
char *file_read(const char *path, size_t limit, size_t *length);
/* The same, but dies with a message that calls the file `what`. */
char *file_read_or_die(const char *path, const char *what, size_t limit, size_t *length);

/* A file that replaces `path` only once it is complete. "-" is standard output. */
struct output_file {
    FILE *stream;
    char *path, *temporary;
};
struct output_file output_open(const char *path);
void output_close(struct output_file *file);
/* From now on, an output that cannot be written gets a warning, and the program goes on. */
void output_outlive_failures(void);
bool output_has_failed(void);
/* `path` may be NULL. */
bool output_is_stdout(const char *path);
/* False for "-", devices and pipes, which are written in place. */
bool output_is_file(const char *path);
/* Dies unless `path` could be written, so that a long run does not end in lost results. */
void output_check(const char *path);

/* Through any links, and whether or not it exists yet. Two names of standard output count; those of
 * another device do not, since writing it twice loses nothing. */
bool paths_name_one_file(const char *a, const char *b);
/* Changes when the file is rewritten, replaced or removed. */
char *file_stamp(const char *path);

bool path_is_folder(const char *path);
/* Like mkdir -p. */
bool folder_create(const char *path);
void folder_remove(const char *path);

/* The running program, and a path relative to the folder that holds it. */
const char *own_executable(void);
char *path_beside_executable(const char *relative);

#endif
