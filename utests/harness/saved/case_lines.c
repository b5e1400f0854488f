#include "case_lines.h"

#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>

#define SPACES " \t"

void line_refuse(const struct case_line *line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = text_vformat(format, arguments);
    va_end(arguments);
    die("%s:%zu: %s", line->path, line->number, text_printable(cause, strnlen(cause, 400)));
}

bool line_has_more(const struct case_line *line)
{
    return *line->rest && *line->rest != '#';
}

char *line_word(struct case_line *line, const char *what)
{
    if (!line_has_more(line))
        line_refuse(line, "%s is missing", what);
    char *word = line->rest, *end = word + strcspn(word, SPACES);
    line->rest = end + strspn(end, SPACES);
    *end = '\0';
    return word;
}

char *line_rest(struct case_line *line)
{
    char *rest = line->rest;
    line->rest += strlen(rest);
    return rest;
}

bool line_takes(struct case_line *line, const char *word)
{
    const size_t length = strcspn(line->rest, SPACES);
    return length == strlen(word) && strncasecmp(line->rest, word, length) == 0 &&
           line_word(line, word);
}

/* A leading 0 does not make it octal. */
static int base_of(const char *word)
{
    return strcasestr(word, "0x") ? 16 : 10;
}

uint64_t line_whole(struct case_line *line, const char *what, uint64_t least, uint64_t most)
{
    char *word = line_word(line, what), *end;
    errno = 0;
    const uint64_t number = strtoull(word, &end, base_of(word));
    if (errno || *end || !isdigit((unsigned char)*word) || number < least || number > most)
        line_refuse(line, "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                    what, least, most, word);
    return number;
}

double line_real(struct case_line *line, const char *what)
{
    char *word = line_word(line, what), *end;
    const double number = strtod(word, &end);
    if (*end || !isfinite(number) || number < 0)
        line_refuse(line, "%s must be a number of 0 or more, such as 0.001, not '%s'", what, word);
    return number;
}

cl_uint line_constant(struct case_line *line, enum word_set set, const char *what)
{
    const char *word = line_word(line, what);
    const cl_uint constant = saved_constant(set, word);
    if (!constant)
        line_refuse(line, "'%s' is not known as %s", word, what);
    return constant;
}

struct bytes line_hex(struct case_line *line)
{
    const char *word = line_word(line, "the value");
    const size_t length = strlen(word) / 2;
    if (strspn(word, "0123456789abcdefABCDEF") != 2 * length || word[2 * length])
        line_refuse(line, "the value must be pairs of hexadecimal digits, not '%s'", word);
    unsigned char *bytes = allocate(length, 1);
    for (size_t i = 0; i < length; i++)
        bytes[i] = strtoul((char[]){word[2 * i], word[2 * i + 1], '\0'}, NULL, 16);
    return (struct bytes){bytes, length};
}

static ocl_real read_value(struct case_line *line, const struct ocl_type *type)
{
    char *word = line_word(line, "a value"), *end;
    const ocl_real value = strtold(word, &end);
    const bool in_range = value >= type->lowest && value <= type->highest;
    const bool has_suffix = type->digits && end > word && strcasecmp(end, "f") == 0;
    if ((*end && !has_suffix) ||
        !(type->digits ? in_range || !isfinite(value) : in_range && value == truncl(value)))
        line_refuse(line, "'%s' is no %s", word, type->name);
    return value;
}

struct bytes line_values(struct case_line *line, const struct element_layout *layout)
{
    char *bytes = allocate(layout->stride, 1);
    for (const struct field *field = layout->fields; field < layout->fields + layout->count;
         field++) {
        uint64_t element = 0;
        ocl_put_value(field->type, &element, 0, read_value(line, field->type));
        memcpy(bytes + field->offset, &element, field->type->size);
    }
    return (struct bytes){bytes, layout->stride};
}
