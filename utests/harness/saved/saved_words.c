#include "saved_words.h"

#include "constants.h"
#include "hash.h"
#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HASH_DIGITS = 16, HASH_LANES = 4 };

const char *const memory_kind_words[] = {"buffer",   "image",      "svm",       "fine_svm",
                                         "host_usm", "device_usm", "shared_usm"};

static const struct {
    const char *prefix;
    cl_uint first, last;
} word_sets[] = {
    [IMAGE_TYPES] = {"CL_MEM_OBJECT_IMAGE", CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE1D_BUFFER},
    [CHANNEL_ORDERS] = {"CL_", CL_R, CL_ABGR},
    [CHANNEL_TYPES] = {"CL_", CL_SNORM_INT8, CL_UNORM_INT_101010_2},
    [ADDRESSING_MODES] = {"CL_ADDRESS_", CL_ADDRESS_NONE, CL_ADDRESS_MIRRORED_REPEAT},
    [FILTER_MODES] = {"CL_FILTER_", CL_FILTER_NEAREST, CL_FILTER_LINEAR},
};

char *saved_word(enum word_set set, cl_uint constant)
{
    const char *name = constant_name(constant);
    if (!name || constant < word_sets[set].first || constant > word_sets[set].last)
        return NULL;
    char *word = text_copy(text_without_prefix(name, word_sets[set].prefix));
    for (char *letter = word; *letter; letter++)
        *letter = (char)tolower(*letter);
    return word;
}

cl_uint saved_constant(enum word_set set, const char *word)
{
    for (cl_uint constant = word_sets[set].first; constant <= word_sets[set].last; constant++) {
        const char *name = constant_name(constant);
        if (name && strcasecmp(text_without_prefix(name, word_sets[set].prefix), word) == 0)
            return constant;
    }
    return 0;
}

cl_image_desc saved_image_description(cl_mem_object_type type, const size_t region[3])
{
    cl_image_desc description = {type, .image_width = region[0]};
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        description.image_array_size = region[1];
    else if (type != CL_MEM_OBJECT_IMAGE1D && type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
        description.image_height = region[1];
    if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        description.image_array_size = region[2];
    if (type == CL_MEM_OBJECT_IMAGE3D)
        description.image_depth = region[2];
    return description;
}

const char *saved_option_naming_files(const char *options)
{
    static const char *const starts[] = {"-I",       "-include",   "-imacros",       "-isystem",
                                         "-iquote",  "-idirafter", "--include",      "--imacros",
                                         "--config", "-Xclang",    "-Xpreprocessor", "-Wp,",
                                         "-fplugin", "-fmodule",   "-load",          "@"};
    static const char spaces[] = " \t\v\f\r";
    for (const char *word = options; *(word += strspn(word, spaces)); word += strcspn(word, spaces))
        for (size_t i = 0; i < COUNT(starts); i++)
            if (text_starts_with(word + strspn(word, "\"'"), starts[i]))
                return word;
    return NULL;
}

/* Several times as fast as hash_bytes. Stored names hold these values, so it must not change. */
uint64_t saved_hash(struct bytes data)
{
    uint64_t lanes[HASH_LANES] = {data.length, 1, 2, 3}, words[HASH_LANES];
    const char *at = data.start;
    size_t left = data.length;
    for (; left >= sizeof words; left -= sizeof words, at += sizeof words) {
        memcpy(words, at, sizeof words);
        for (int i = 0; i < HASH_LANES; i++)
            lanes[i] = random_mix(lanes[i] + RANDOM_STEP + words[i]);
    }
    return hash_bytes(hash_bytes(HASH_START, lanes, sizeof lanes), at, left);
}

char *saved_data_name(struct bytes data, const char *ending)
{
    return text_format(DATA_FOLDER "/%016" PRIx64 ".%s", saved_hash(data), ending);
}

bool saved_data_is_damaged(const char *path, struct bytes data)
{
    const char *name = strrchr(path, '/') + 1;
    return strspn(name, "0123456789abcdef") == HASH_DIGITS &&
           text_equal(name + HASH_DIGITS, ".bin") && strtoull(name, NULL, 16) != saved_hash(data);
}

bool saved_write(const char *path, struct bytes data)
{
    char *temporary = text_format("%s.XXXXXX", path);
    const int file = mkstemp(temporary);
    struct stat earlier;
    if (file >= 0 && stat(path, &earlier) == 0)
        fchmod(file, earlier.st_mode);
    FILE *stream = file < 0 ? NULL : fdopen(file, "wb");
    bool written = stream && fwrite(data.start, 1, data.length, stream) == data.length;
    written = stream && fclose(stream) == 0 && written && rename(temporary, path) == 0;
    const int cause = errno;
    if (!written && file >= 0)
        unlink(temporary);
    free(temporary);
    errno = cause;
    return written;
}

char *saved_hex(struct bytes data)
{
    char *hex = allocate(2 * data.length + 1, 1);
    for (size_t i = 0; i < data.length; i++)
        sprintf(hex + 2 * i, "%02x", ((const unsigned char *)data.start)[i]);
    return hex;
}
