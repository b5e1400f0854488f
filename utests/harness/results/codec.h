/* Structs to JSON and back, by tables that describe them. The same tables copy and free them, so
 * that a new member is one field and one row. A member with its blank value is not written. */
#ifndef CLAFOUTIS_RESULTS_CODEC_H
#define CLAFOUTIS_RESULTS_CODEC_H

#include "die.h"

#include <jansson.h>
#include <stdbool.h>

/* The C type of each kind, and its blank value. */
enum shape_kind {
    SHAPE_TEXT,    /* char *: NULL */
    SHAPE_LABEL,   /* char *: "" */
    SHAPE_NUMBER,  /* double: NaN */
    SHAPE_AMOUNT,  /* double: 0 */
    SHAPE_WHOLE,   /* uint64_t: 0 */
    SHAPE_SIZE,    /* size_t: 0 */
    SHAPE_SIGNED,  /* int64_t: -1 */
    SHAPE_FLAG,    /* bool: false */
    SHAPE_ANSWER,  /* enum answer: ANSWER_UNKNOWN */
    SHAPE_ENUM,    /* an enum, stored by name: 0 */
    SHAPE_RECORD,  /* a struct: all its members blank */
    SHAPE_LIST,    /* struct { T *items; size_t count; }: empty */
    SHAPE_MAP,     /* such a list of structs that begin with `char *name`, stored as an object */
    SHAPE_UNKNOWN, /* char *: the JSON of a record's members that no row takes, to write back */
};

struct member {
    const char *key;
    size_t offset;
    const struct shape *shape;
    bool always; /* written even if blank */
};

struct shape {
    enum shape_kind kind;
    size_t size;  /* of the C type; for a list or map, of an item */
    size_t count; /* of members or names */
    const struct member *members;
    const char *const *names;
    const struct shape *item;
    size_t value_offset; /* in a map's item */
    bool abbreviated;    /* a record with only its first member is stored as that member */
};

#define MEMBER(type, name, shape)                                                                  \
    {                                                                                              \
#name, offsetof(type, name), &(shape), false                                               \
    }
#define MEMBER_ALWAYS(type, name, shape)                                                           \
    {                                                                                              \
#name, offsetof(type, name), &(shape), true                                                \
    }
#define RECORD_OF(type, rows) SHAPE_RECORD, sizeof(type), COUNT(rows), .members = (rows)
#define ENUM_OF(all_names) SHAPE_ENUM, sizeof(int), COUNT(all_names), .names = (all_names)
#define LIST_OF(type, shape) SHAPE_LIST, sizeof(type), .item = &(shape)
#define MAP_OF(type, value, shape)                                                                 \
    SHAPE_MAP, sizeof(type), .item = &(shape), .value_offset = offsetof(type, value)

extern const struct shape text_shape, label_shape, number_shape, amount_shape, whole_shape,
    size_shape, signed_shape, flag_shape, answer_shape, unknown_shape, words_shape,
    named_texts_shape;

/* These three overwrite `value` without freeing it. */
void codec_blank(const struct shape *shape, void *value);
void codec_copy(const struct shape *shape, void *value, const void *original);
/* Returns NULL, or what is wrong, to be freed. `value` is to be freed in either case. */
char *codec_read(const struct shape *shape, void *value, json_t *json);

/* Texts are made printable, as they are when read. NULL for a NaN or an absent text. */
json_t *codec_write(const struct shape *shape, const void *value);
bool codec_is_blank(const struct shape *shape, const void *value);
/* Whether both would be stored alike, in whatever order. */
bool codec_equal(const struct shape *shape, const void *a, const void *b);
/* The value as a message shows it, to be freed. */
char *codec_show(const struct shape *shape, const void *value);
/* Leaves it zeroed. */
void codec_free(const struct shape *shape, void *value);

/* A JSON string of any bytes, made printable; NULL for NULL. */
json_t *json_printable(const char *text);

#endif
