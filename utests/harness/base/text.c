#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

char *text_copy(const char *text)
{
    if (!text)
        return NULL;
    const size_t size = strlen(text) + 1;
    return memcpy(allocate(size, 1), text, size);
}

char *text_vformat(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        die("out of memory");
    return text;
}

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

void text_append(char **text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *tail = text_vformat(format, arguments);
    va_end(arguments);
    const size_t length = *text ? strlen(*text) : 0, added = strlen(tail) + 1;
    *text = resize(*text, length + added, 1);
    memcpy(*text + length, tail, added);
    free(tail);
}

void text_replace(char **text, char *replacement)
{
    free(*text);
    *text = replacement;
}

char *text_first_line(const char *text, size_t most)
{
    size_t length = strcspn(text, "\n");
    length = length < most ? length : most;
    while (length && (text[length] & 0xc0) == 0x80)
        length--;
    return text_format("%.*s", (int)length, text);
}

char *text_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

const char *text_without_prefix(const char *text, const char *prefix)
{
    return text_starts_with(text, prefix) ? text + strlen(prefix) : text;
}

bool text_ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

bool text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

const char *text_from_environment(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

/* The length of the character at `bytes` if it is printable, else 0. */
static size_t printable_length(const char *bytes, size_t available)
{
    const unsigned char first = *bytes;
    if (first < 0x80)
        return (first >= ' ' && first != 0x7f) || first == '\n' || first == '\t';

    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    const locale_t previous = uselocale(utf8);
    wchar_t code = 0;
    const size_t length = mbrtowc(&code, bytes, available, &(mbstate_t){0});
    uselocale(previous);
    const bool allowed = code >= 0xa0 && code <= 0x10ffff && code != 0xfffe && code != 0xffff;
    return length <= available && allowed ? length : 0;
}

char *text_printable(const char *bytes, size_t length)
{
    char *text = allocate(length + 1, 4), *end = text;
    for (size_t at = 0; at < length;) {
        const size_t kept = printable_length(bytes + at, length - at);
        if (kept)
            end = mempcpy(end, bytes + at, kept);
        else
            end += sprintf(end, "\\x%02x", (unsigned char)bytes[at]);
        at += kept ? kept : 1;
    }
    return resize(text, end - text + 1, 1);
}

char *text_shell_word(const char *word)
{
    bool plain = *word != '\0';
    for (const char *c = word; *c; c++)
        plain = plain && (isalnum((unsigned char)*c) || strchr("_-+=/.,:@%", *c));
    if (plain)
        return text_format("%s", word);
    char *quoted = allocate(strlen(word) + 1, 4), *end = stpcpy(quoted, "'");
    for (const char *c = word; *c; c++)
        end = *c == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, c, 1);
    *end = '\'';
    return quoted;
}

void text_write_xml(FILE *out, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (const char *c = text; *c; c++) {
        const char *found = strchr(special, *c);
        if (found)
            fputs(entities[found - special], out);
        else
            fputc(*c, out);
    }
}

uint64_t text_to_whole(const char *text, const char *what, uint64_t least, uint64_t most)
{
    char *end;
    errno = 0;
    const uint64_t value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || value < least || value > most)
        die("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", what, least,
            most, text);
    return value;
}

double text_to_real(const char *text, const char *what, double least, double most)
{
    char *end;
    const double value = strtod(text, &end);
    if (end == text || *end || !(value >= least && value <= most))
        die("%s must be a number from %g to %g, not '%s'", what, least, most, text);
    return value;
}

size_t text_distance(const char *a, const char *b)
{
    const size_t length = strlen(b);
    size_t *row = allocate(length + 1, sizeof *row);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (tolower(*a) != tolower(b[j - 1]));
            const size_t shifted = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replaced < shifted ? replaced : shifted;
        }
    }
    const size_t distance = row[length];
    free(row);
    return distance;
}
