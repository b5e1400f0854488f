/* What the writers and the reader of saved cases agree on. Every char * returned is to be freed. */
#ifndef CLAFOUTIS_SAVED_SAVED_WORDS_H
#define CLAFOUTIS_SAVED_SAVED_WORDS_H

#include "calls.h"

enum { SAVED_FORMAT = 1 };
#define CASE_SUFFIX ".case"
#define DATA_FOLDER "data"
#define MAX_SAVED_MEMORY (UINT64_C(4) << 30)
#define MAX_SAVED_SOURCE (64 << 20)

enum memory_kind {
    MEMORY_BUFFER,
    MEMORY_IMAGE,
    MEMORY_SVM,
    MEMORY_FINE_SVM,
    MEMORY_HOST_USM,
    MEMORY_DEVICE_USM,
    MEMORY_SHARED_USM,
    MEMORY_KIND_COUNT
};
extern const char *const memory_kind_words[MEMORY_KIND_COUNT];

enum word_set { IMAGE_TYPES, CHANNEL_ORDERS, CHANNEL_TYPES, ADDRESSING_MODES, FILTER_MODES };
/* An OpenCL constant without its prefix, in lower case; NULL if it is not of that set. */
char *saved_word(enum word_set set, cl_uint constant);
/* 0 for an unknown word. */
cl_uint saved_constant(enum word_set set, const char *word);

/* `region` is the whole image, as clEnqueueReadImage takes it. */
cl_image_desc saved_image_description(cl_mem_object_type type, const size_t region[3]);

/* Where the first option starts that could make the compiler read a file, or NULL. */
const char *saved_option_naming_files(const char *options);

uint64_t saved_hash(struct bytes data);
/* "data/HASH.ending": equal data gets one name. */
char *saved_data_name(struct bytes data, const char *ending);
/* Whether a file with such a name holds other data than its name says. */
bool saved_data_is_damaged(const char *path, struct bytes data);
/* Replaces the file at once or not at all. Only its owner may read a new one. Sets errno. */
bool saved_write(const char *path, struct bytes data);
char *saved_hex(struct bytes data);

#endif
