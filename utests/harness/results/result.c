#include "result.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const status_names[STATUS_COUNT] = {
    "pass", "fail", "crash", "timeout", "skip", "expected_fail", "unexpected_pass", "flake"};
static const char *const verdict_names[VERDICT_COUNT] = {NULL, "slower", "faster", "same",
                                                         "unsure"};

enum field_type { TEXT, NUMBER, OBJECT, SAMPLES };
#define FIELD(name, type) #name, offsetof(struct result, name), type

/* The members that are stored under their own name and may be absent. */
static const struct field {
    const char *key;
    size_t offset;
    enum field_type type;
} fields[] = {
    {FIELD(value, NUMBER)},
    {FIELD(unit, TEXT)},
    {FIELD(seconds, NUMBER)},
    {FIELD(change, NUMBER)},
    {FIELD(change_low, NUMBER)},
    {FIELD(change_high, NUMBER)},
    {FIELD(baseline_value, NUMBER)},
    {FIELD(value_low, NUMBER)},
    {FIELD(value_high, NUMBER)},
    {FIELD(spread, NUMBER)},
    {FIELD(bandwidth, NUMBER)},
    {FIELD(ceiling_share, NUMBER)},
    {FIELD(ceiling, TEXT)},
    {FIELD(clock, TEXT)},
    {FIELD(counts, TEXT)},
    {FIELD(phase, TEXT)},
    {FIELD(family, TEXT)},
    {FIELD(work, TEXT)},
    {FIELD(message, TEXT)},
    {FIELD(output, TEXT)},
    {FIELD(command, TEXT)},
    {FIELD(observed, TEXT)},
    {FIELD(duration, NUMBER)},
    {FIELD(params, OBJECT)},
    {FIELD(details, OBJECT)},
    {FIELD(samples, SAMPLES)},
    {FIELD(baseline_samples, SAMPLES)},
};
#define MEMBER(type, result, field) (*(type *)((char *)(result) + (field)->offset))
#define FIELDS_END (fields + COUNT(fields))

static size_t find_name(const char *const *names, size_t count, const char *name)
{
    size_t index = 0;
    while (index < count && !text_equal(names[index], name))
        index++;
    return index;
}

const char *status_name(enum status status)
{
    return status_names[status];
}

enum status status_from_name(const char *name)
{
    return find_name(status_names, STATUS_COUNT, name);
}

bool status_is_failure(enum status status)
{
    return status == STATUS_FAIL || status == STATUS_CRASH || status == STATUS_TIMEOUT;
}

const char *verdict_name(enum verdict verdict)
{
    return verdict_names[verdict];
}

struct result result_new(const char *name, enum status status)
{
    struct result result = {.name = text_copy(name), .status = status};
    for (const struct field *field = fields; field < FIELDS_END; field++)
        if (field->type == NUMBER)
            MEMBER(double, &result, field) = NAN;
    return result;
}

struct result result_copy(const struct result *result)
{
    struct result copy = *result;
    copy.name = text_copy(result->name);
    for (const struct field *field = fields; field < FIELDS_END; field++)
        if (field->type == TEXT)
            MEMBER(char *, &copy, field) = text_copy(MEMBER(char *, &copy, field));
        else if (field->type != NUMBER)
            json_incref(MEMBER(json_t *, &copy, field));
    return copy;
}

void result_free(struct result *result)
{
    free(result->name);
    for (const struct field *field = fields; field < FIELDS_END; field++)
        if (field->type == TEXT)
            free(MEMBER(char *, result, field));
        else if (field->type != NUMBER)
            json_decref(MEMBER(json_t *, result, field));
    *result = result_new(NULL, STATUS_SKIP);
}

bool result_has_figure(const struct result *result)
{
    return result->unit && result->value > 0;
}

bool result_fails_run(const struct result *result)
{
    if (result->status == STATUS_FLAKE || result->status == STATUS_UNEXPECTED_PASS)
        return !result->tolerated || result->verdict == VERDICT_SLOWER;
    return status_is_failure(result->status) || result->verdict == VERDICT_SLOWER;
}

/* Of the first word of `unit`. */
static double word_seconds(const char *unit)
{
    static const struct {
        double seconds;
        const char *names[5];
    } units[] = {
        {1, {"s", "sec", "secs", "second", "seconds"}},
        {1e-3, {"ms", "msec", "msecs", "millisecond", "milliseconds"}},
        {1e-6, {"us", "usec", "µs", "microsecond", "microseconds"}},
        {1e-9, {"ns", "nsec", "nsecs", "nanosecond", "nanoseconds"}},
    };
    const size_t length = strcspn(unit, "/ ");
    for (size_t i = 0; i < COUNT(units); i++)
        for (size_t j = 0; j < COUNT(units[i].names); j++)
            if (strlen(units[i].names[j]) == length &&
                strncasecmp(unit, units[i].names[j], length) == 0)
                return units[i].seconds;
    return 0;
}

double unit_seconds(const char *unit)
{
    /* "ms/frame" is a time; "MS/s", megasamples a second, is not. */
    const char *slash = strchr(unit, '/');
    return slash && word_seconds(slash + strspn(slash, "/ ")) > 0 ? 0 : word_seconds(unit);
}

double value_cost(double value, const char *unit)
{
    const double seconds = unit_seconds(unit);
    return seconds > 0 ? value * seconds : 1 / value;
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

/* NULL for an absent member; json_real gives that for a NaN. */
static json_t *field_to_json(const struct result *result, const struct field *field)
{
    if (field->type == TEXT)
        return json_printable(MEMBER(char *, result, field));
    if (field->type == NUMBER)
        return json_real(MEMBER(double, result, field));
    return json_incref(MEMBER(json_t *, result, field));
}

json_t *result_to_json(const struct result *result)
{
    json_t *object = json_pack("{so ss ss* sI}", "name", json_printable(result->name), "status",
                               status_name(result->status), "verdict",
                               verdict_name(result->verdict), "device", (json_int_t)result->device);
    if (result->tolerated)
        json_object_set_new(object, "tolerated", json_true());
    for (const struct field *field = fields; field < FIELDS_END; field++) {
        json_t *value = field_to_json(result, field);
        if (value)
            json_object_set_new(object, field->key, value);
    }
    return object;
}

static bool is_samples(json_t *value)
{
    size_t i, j;
    json_t *process, *sample;
    json_array_foreach(value, i, process) {
        if (!json_is_array(process))
            return false;
        json_array_foreach(process, j, sample)
            if (!json_is_number(sample))
                return false;
    }
    return json_is_array(value);
}

static bool field_from_json(json_t *value, const struct field *field, struct result *result)
{
    if (field->type == TEXT && json_is_string(value))
        MEMBER(char *, result, field) =
            text_printable(json_string_value(value), json_string_length(value));
    else if (field->type == NUMBER && json_is_number(value))
        MEMBER(double, result, field) = json_number_value(value);
    else if ((field->type == OBJECT && json_is_object(value)) ||
             (field->type == SAMPLES && is_samples(value)))
        MEMBER(json_t *, result, field) = json_incref(value);
    else
        return !value || json_is_null(value);
    return true;
}

static char *read_members(json_t *object, struct result *result)
{
    static const char *const type_names[] = {"a string", "a number", "an object",
                                             "an array of arrays of numbers"};
    const char *name = json_string_value(json_object_get(object, "name"));
    if (!name || !*name)
        return text_copy("it has no \"name\"");
    result->name = text_printable(name, strlen(name));
    result->status = status_from_name(json_string_value(json_object_get(object, "status")));
    if (result->status == STATUS_COUNT)
        return text_format("%s has no known \"status\"", result->name);
    result->verdict = find_name(verdict_names, VERDICT_COUNT,
                                json_string_value(json_object_get(object, "verdict")));
    if (result->verdict == VERDICT_COUNT)
        return text_format("%s has an unknown \"verdict\"", result->name);
    result->device = json_integer_value(json_object_get(object, "device"));
    result->tolerated = json_is_true(json_object_get(object, "tolerated"));
    for (const struct field *field = fields; field < FIELDS_END; field++)
        if (!field_from_json(json_object_get(object, field->key), field, result))
            return text_format("\"%s\" of %s is not %s", field->key, result->name,
                               type_names[field->type]);
    return NULL;
}

char *result_from_json(json_t *object, struct result *result)
{
    *result = result_new(NULL, STATUS_SKIP);
    char *problem = read_members(object, result);
    if (problem)
        result_free(result);
    return problem;
}
