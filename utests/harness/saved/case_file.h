/* A saved case, as docs/file-formats.md describes it. */
#ifndef CLAFOUTIS_SAVED_CASE_FILE_H
#define CLAFOUTIS_SAVED_CASE_FILE_H

#include "layout.h"
#include "saved_words.h"
#include "words.h"

/* One source or module. */
struct saved_unit {
    char *path, *options;
    bool is_spirv;
    struct saved_constant {
        cl_uint id;
        struct bytes value;
    } * constants;
    size_t constant_count;
};

struct saved_memory {
    char *name;
    enum memory_kind kind;
    size_t bytes;
    struct element_layout layout;
    enum { FILL_ZERO, FILL_RANDOM, FILL_INDEX, FILL_FILE } fill;
    enum { EXPECT_NOTHING, EXPECT_UNCHANGED, EXPECT_VARIES, EXPECT_FILE } expect;
    char *fill_path, *expect_path;
    double tolerance; /* negative if it has none of its own */
    uint64_t address; /* where it lay when it was captured, or 0 */
    /* Of an image. */
    cl_mem_object_type image_type;
    cl_image_format format;
    cl_mem_flags access;
    size_t region[3];
};

struct saved_argument {
    enum { ARGUMENT_VALUE, ARGUMENT_LOCAL, ARGUMENT_MEMORY, ARGUMENT_SAMPLER } kind;
    struct bytes value;
    size_t memory;       /* its index */
    size_t offset, size; /* a size makes a sub-buffer, or is that of local memory */
    cl_uint addressing, filter, normalized;
};

struct saved_case {
    char *path, *folder;
    struct saved_unit *units;
    struct saved_memory *memories;
    struct saved_argument *arguments;
    size_t unit_count, memory_count, argument_count;
    char *link_options; /* NULL for a program that is built in one step */
    char *kernel;       /* NULL for a case that only builds */
    struct words uses;
    size_t dimensions, global[3], local[3], offset[3];
    double tolerance; /* negative for the default */
    char *origin, *application;
    double launches, application_seconds;
    uint64_t program_hash, work_hash; /* of the lines that say what is built, and what is run */
};

/* Dies, naming the file, the line and the cause, unless the case and its files are in order. */
struct saved_case case_file_read(const char *path);
void case_file_free(struct saved_case *saved);
/* The real path, to be freed, of a plain file that lies in the case's folder. Otherwise NULL, with
 * errno EXDEV for one that lies outside. */
char *case_file_locate(const struct saved_case *saved, const char *path);

#endif
