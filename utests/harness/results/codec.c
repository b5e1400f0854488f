#include "codec.h"

#include "answer.h"
#include "text.h"
#include "words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct shape text_shape = {SHAPE_TEXT, .size = sizeof(char *)},
                   label_shape = {SHAPE_LABEL, .size = sizeof(char *)},
                   number_shape = {SHAPE_NUMBER, .size = sizeof(double)},
                   amount_shape = {SHAPE_AMOUNT, .size = sizeof(double)},
                   whole_shape = {SHAPE_WHOLE, .size = sizeof(uint64_t)},
                   size_shape = {SHAPE_SIZE, .size = sizeof(size_t)},
                   signed_shape = {SHAPE_SIGNED, .size = sizeof(int64_t)},
                   flag_shape = {SHAPE_FLAG, .size = sizeof(bool)},
                   answer_shape = {SHAPE_ANSWER, .size = sizeof(enum answer)},
                   unknown_shape = {SHAPE_UNKNOWN, .size = sizeof(char *)},
                   words_shape = {LIST_OF(char *, text_shape)},
                   named_texts_shape = {MAP_OF(struct named_text, text, text_shape)};

/* The layout of every list. They are of other types, so they are reached through memcpy. */
struct list {
    char *items;
    size_t count;
};

#define AT(value, member) ((char *)(value) + (member)->offset)
#define EACH_MEMBER(member, shape)                                                                 \
    for (const struct member *member = (shape)->members;                                           \
         member < (shape)->members + (shape)->count; member++)

static bool is_list(const struct shape *shape)
{
    return shape->kind == SHAPE_LIST || shape->kind == SHAPE_MAP;
}

static bool is_string(const struct shape *shape)
{
    return shape->kind == SHAPE_TEXT || shape->kind == SHAPE_LABEL || shape->kind == SHAPE_UNKNOWN;
}

static size_t size_of(const struct shape *shape)
{
    return is_list(shape) ? sizeof(struct list) : shape->size;
}

static struct list list_at(const void *value)
{
    struct list list;
    memcpy(&list, value, sizeof list);
    return list;
}

static char **name_of_item(const struct shape *shape, struct list list, size_t index)
{
    return (char **)(list.items + index * shape->size);
}

static void *value_of_item(const struct shape *shape, struct list list, size_t index)
{
    return list.items + index * shape->size + shape->value_offset;
}

/* Returns the place for the new item's value. A map takes over `name`. */
static void *add_item(const struct shape *shape, void *value, char *name)
{
    struct list list = list_at(value);
    const size_t index = list.count++;
    list.items = grow(list.items, index, shape->size);
    memcpy(value, &list, sizeof list);
    if (shape->kind == SHAPE_MAP)
        *name_of_item(shape, list, index) = name;
    return value_of_item(shape, list, index);
}

void codec_blank(const struct shape *shape, void *value)
{
    memset(value, 0, size_of(shape));
    if (shape->kind == SHAPE_LABEL)
        *(char **)value = text_copy("");
    else if (shape->kind == SHAPE_NUMBER)
        *(double *)value = NAN;
    else if (shape->kind == SHAPE_SIGNED)
        *(int64_t *)value = -1;
    else if (shape->kind == SHAPE_RECORD)
        EACH_MEMBER(member, shape)
            codec_blank(member->shape, AT(value, member));
}

bool codec_is_blank(const struct shape *shape, const void *value)
{
    if (is_list(shape))
        return !list_at(value).count;
    switch (shape->kind) {
    case SHAPE_LABEL:
        return !*(char *const *)value || !**(char *const *)value;
    case SHAPE_NUMBER:
        return isnan(*(const double *)value);
    case SHAPE_SIGNED:
        return *(const int64_t *)value == -1;
    case SHAPE_RECORD:
        EACH_MEMBER(member, shape)
            if (!codec_is_blank(member->shape, AT(value, member)))
                return false;
        return true;
    default:
        return memcmp(value, &(const uint64_t){0}, shape->size) == 0;
    }
}

void codec_copy(const struct shape *shape, void *value, const void *original)
{
    memcpy(value, original, size_of(shape));
    if (is_string(shape)) {
        *(char **)value = text_copy(*(char *const *)original);
    } else if (shape->kind == SHAPE_RECORD) {
        EACH_MEMBER(member, shape)
            codec_copy(member->shape, AT(value, member), AT(original, member));
    } else if (is_list(shape)) {
        const struct list list = list_at(original);
        codec_blank(shape, value);
        for (size_t i = 0; i < list.count; i++) {
            char *name = shape->kind == SHAPE_MAP ? text_copy(*name_of_item(shape, list, i)) : NULL;
            codec_copy(shape->item, add_item(shape, value, name), value_of_item(shape, list, i));
        }
    }
}

void codec_free(const struct shape *shape, void *value)
{
    if (is_string(shape)) {
        free(*(char **)value);
    } else if (shape->kind == SHAPE_RECORD) {
        EACH_MEMBER(member, shape)
            codec_free(member->shape, AT(value, member));
    } else if (is_list(shape)) {
        const struct list list = list_at(value);
        for (size_t i = 0; i < list.count; i++) {
            if (shape->kind == SHAPE_MAP)
                free(*name_of_item(shape, list, i));
            codec_free(shape->item, value_of_item(shape, list, i));
        }
        free(list.items);
    }
    memset(value, 0, size_of(shape));
}

json_t *json_printable(const char *text)
{
    if (!text)
        return NULL;
    char *printable = text_printable(text, strlen(text));
    json_t *string = json_string(printable);
    free(printable);
    return string;
}

static json_t *write_record(const struct shape *shape, const void *value)
{
    json_t *object = json_object();
    EACH_MEMBER(member, shape) {
        if (!member->always && codec_is_blank(member->shape, AT(value, member)))
            continue;
        json_t *written = codec_write(member->shape, AT(value, member));
        if (member->shape->kind == SHAPE_UNKNOWN)
            json_object_update_missing_new(object, written);
        else
            json_object_set_new(object, member->key, written);
    }
    json_t *first = json_object_get(object, shape->members->key);
    if (!shape->abbreviated || !first || json_object_size(object) > 1)
        return object;
    json_incref(first);
    json_decref(object);
    return first;
}

static json_t *write_list(const struct shape *shape, struct list list)
{
    json_t *all = shape->kind == SHAPE_MAP ? json_object() : json_array();
    for (size_t i = 0; i < list.count; i++) {
        json_t *item = codec_write(shape->item, value_of_item(shape, list, i));
        if (shape->kind == SHAPE_LIST) {
            json_array_append_new(all, item);
            continue;
        }
        json_t *name = json_printable(*name_of_item(shape, list, i));
        json_object_set_new(all, json_string_value(name), item);
        json_decref(name);
    }
    return all;
}

json_t *codec_write(const struct shape *shape, const void *value)
{
    switch (shape->kind) {
    case SHAPE_TEXT:
    case SHAPE_LABEL:
        return json_printable(*(char *const *)value);
    case SHAPE_NUMBER:
    case SHAPE_AMOUNT:
        return json_real(*(const double *)value);
    case SHAPE_WHOLE:
    case SHAPE_SIGNED:
        return json_integer(*(const int64_t *)value);
    case SHAPE_SIZE:
        return json_integer((json_int_t) * (const size_t *)value);
    case SHAPE_FLAG:
        return json_boolean(*(const bool *)value);
    case SHAPE_ANSWER:
        return json_boolean(*(const enum answer *)value == ANSWER_YES);
    case SHAPE_ENUM:
        return json_string(shape->names[*(const int *)value]);
    case SHAPE_RECORD:
        return write_record(shape, value);
    case SHAPE_UNKNOWN:
        return json_loads(*(char *const *)value, 0, NULL);
    default:
        return write_list(shape, list_at(value));
    }
}

bool codec_equal(const struct shape *shape, const void *a, const void *b)
{
    json_t *x = codec_write(shape, a), *y = codec_write(shape, b);
    const bool equal = x == y || json_equal(x, y);
    json_decref(x);
    json_decref(y);
    return equal;
}

char *codec_show(const struct shape *shape, const void *value)
{
    if (codec_is_blank(shape, value))
        return text_copy("absent");
    json_t *json = codec_write(shape, value);
    char *text = json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(7));
    json_decref(json);
    return text;
}

/* Where reading stopped: the keys that lead there, and what should have stood there. */
struct misfit {
    char *path;
    const char *expected;
};

static bool read_value(const struct shape *shape, void *value, json_t *json, struct misfit *misfit);

static bool read_member(const struct member *member, void *record, json_t *json,
                        struct misfit *misfit)
{
    if (!json || json_is_null(json) || member->shape->kind == SHAPE_UNKNOWN ||
        read_value(member->shape, AT(record, member), json, misfit))
        return true;
    text_replace(&misfit->path, misfit->path ? text_format("%s.%s", member->key, misfit->path)
                                             : text_copy(member->key));
    return false;
}

/* Blank members are kept too, so that what is written back is exactly what was read. */
static char *members_left_over(const struct shape *shape, const void *value, json_t *object)
{
    json_t *rest = json_copy(object);
    EACH_MEMBER(member, shape)
        if (!codec_is_blank(member->shape, AT(value, member)))
            json_object_del(rest, member->key);
    char *text = json_object_size(rest) ? json_dumps(rest, JSON_COMPACT) : NULL;
    json_decref(rest);
    return text;
}

static bool read_record(const struct shape *shape, void *value, json_t *json, struct misfit *misfit)
{
    if (!json_is_object(json))
        return shape->abbreviated && json_is_string(json) &&
               read_member(shape->members, value, json, misfit);
    EACH_MEMBER(member, shape)
        if (!read_member(member, value, json_object_get(json, member->key), misfit))
            return false;
    EACH_MEMBER(member, shape)
        if (member->shape->kind == SHAPE_UNKNOWN)
            *(char **)AT(value, member) = members_left_over(shape, value, json);
    return true;
}

static bool read_item(const struct shape *shape, void *value, const char *name, json_t *json,
                      struct misfit *misfit)
{
    void *item = add_item(shape, value, name ? text_printable(name, strlen(name)) : NULL);
    codec_blank(shape->item, item);
    return read_value(shape->item, item, json, misfit);
}

static bool read_list(const struct shape *shape, void *value, json_t *json, struct misfit *misfit)
{
    if (json_typeof(json) != (shape->kind == SHAPE_MAP ? JSON_OBJECT : JSON_ARRAY))
        return false;
    size_t index;
    const char *name;
    json_t *item;
    json_array_foreach(json, index, item)
        if (!read_item(shape, value, NULL, item, misfit))
            return false;
    json_object_foreach(json, name, item)
        if (!read_item(shape, value, name, item, misfit))
            return false;
    return true;
}

static bool read_enum(const struct shape *shape, int *value, json_t *json)
{
    for (size_t i = 0; json_is_string(json) && i < shape->count; i++)
        if (text_equal(shape->names[i], json_string_value(json))) {
            *value = (int)i;
            return true;
        }
    return false;
}

/* `value` is blank. */
static bool read_value(const struct shape *shape, void *value, json_t *json, struct misfit *misfit)
{
    switch (shape->kind) {
    case SHAPE_TEXT:
    case SHAPE_LABEL:
        misfit->expected = "a string";
        if (json_is_string(json))
            text_replace(value, text_printable(json_string_value(json), json_string_length(json)));
        return json_is_string(json);
    case SHAPE_NUMBER:
    case SHAPE_AMOUNT:
        misfit->expected = "a number";
        *(double *)value = json_number_value(json);
        return json_is_number(json);
    case SHAPE_WHOLE:
    case SHAPE_SIGNED:
    case SHAPE_SIZE:
        misfit->expected = "a whole number";
        if (shape->kind == SHAPE_SIZE)
            *(size_t *)value = json_integer_value(json);
        else
            *(int64_t *)value = json_integer_value(json);
        return json_is_integer(json);
    case SHAPE_FLAG:
    case SHAPE_ANSWER:
        misfit->expected = "true or false";
        if (shape->kind == SHAPE_FLAG)
            *(bool *)value = json_is_true(json);
        else
            *(enum answer *)value = answer_of(json_is_true(json));
        return json_is_boolean(json);
    case SHAPE_ENUM:
        misfit->expected = "a known word";
        return read_enum(shape, value, json);
    case SHAPE_RECORD:
        misfit->expected = "an object";
        return read_record(shape, value, json, misfit);
    default:
        misfit->expected = shape->kind == SHAPE_MAP ? "an object" : "an array";
        return read_list(shape, value, json, misfit);
    }
}

char *codec_read(const struct shape *shape, void *value, json_t *json)
{
    struct misfit misfit = {NULL, "valid JSON"};
    codec_blank(shape, value);
    if (json && read_value(shape, value, json, &misfit))
        return NULL;
    char *problem = misfit.path
                        ? text_format("\"%s\" holds what is not %s", misfit.path, misfit.expected)
                        : text_format("it is not %s", misfit.expected);
    free(misfit.path);
    return problem;
}
