#include "listing.h"

#include "call_text.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 100, MOST_INLINE_BYTES = 128, MOST_INLINE_LINES = 24 };

/* The length of the longest start that ends at a comma outside strings and fits, or of all. */
static size_t line_length(const char *text, size_t room)
{
    size_t length = 0;
    bool quoted = false;
    if (strlen(text) <= room)
        return strlen(text);
    for (size_t i = 0; text[i] && (i < room || !length); i++) {
        quoted ^= text[i] == '"';
        if (text[i] == '\\')
            i++;
        else if (!quoted && text[i] == ',' && text[i + 1] == ' ')
            length = i + 1;
    }
    return length ? length : strlen(text);
}

void listing_add(struct listing *listing, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *statement = text_vformat(format, arguments);
    va_end(arguments);
    int indent = 4;
    for (const char *rest = statement; *rest; rest += strspn(rest, " "), indent = 8) {
        const size_t length = line_length(rest, COLUMNS - indent);
        fprintf(listing->body, "%*s%.*s\n", indent, "", (int)length, rest);
        rest += length;
    }
    free(statement);
}

const char *listing_name(struct listing *listing, const char *word)
{
    size_t number = 1;
    for (size_t i = 0; i < listing->variables.count; i++)
        number += text_starts_with(listing->variables.items[i], word);
    APPEND(listing->variables.items, listing->variables.count, text_format("%s%zu", word, number));
    return listing->variables.items[listing->variables.count - 1];
}

static void add_file(struct listing *listing, const char *name, const char *ending,
                     struct bytes contents)
{
    char *path = text_format("%s/%s%s", listing->folder, name, ending);
    FILE *file = fopen(path, "w");
    const bool written =
        file && fwrite(contents.start, 1, contents.length, file) == contents.length;
    listing->is_damaged |= !file || fclose(file) != 0 || !written;
    APPEND(listing->files.items, listing->files.count, path);
    listing_add(listing, "load(%s, %zu, \"%s%s\");", name, contents.length, name, ending);
}

/* The length of the run of equal bytes at the start. */
static size_t run_length(struct bytes bytes)
{
    const unsigned char *start = bytes.start;
    size_t length = 0;
    while (length < bytes.length && start[length] == *start)
        length++;
    return length;
}

static void add_initialized(struct listing *listing, const char *name, struct bytes contents)
{
    const size_t size = contents.length % 4 ? 1 : 4;
    char *values = NULL;
    for (size_t i = 0; i < contents.length / size; i++) {
        const uint64_t value = bytes_number(contents, size, i);
        text_append(&values, value < 10 ? "%s%" PRIu64 : "%s%#" PRIx64, i ? ", " : "", value);
    }
    listing_add(listing, "static %s %s[] = {%s};", size == 4 ? "cl_uint" : "cl_uchar", name,
                values);
    free(values);
}

const char *listing_add_bytes(struct listing *listing, const char *word, struct bytes contents,
                              size_t size, int skew)
{
    const char *name = listing_name(listing, word);
    const bool is_uniform = run_length(contents) == contents.length;
    const int filling = (int)bytes_number(contents, 1, 0);
    if (skew < 0 && size == contents.length && size <= (is_uniform ? 16 : MOST_INLINE_BYTES)) {
        add_initialized(listing, name, contents);
        return name;
    }
    if (skew > 0) {
        listing_add(listing, "static _Alignas(4096) char %s_page[%d + %zu];", name, skew, size);
        listing_add(listing, "char *%s = %s_page + %d;", name, name, skew);
    } else {
        listing_add(listing, "static %schar %s[%zu];", skew ? "" : "_Alignas(4096) ", name, size);
    }
    if (!is_uniform)
        add_file(listing, name, ".bin", contents);
    else if (filling)
        listing_add(listing, "memset(%s, %#x, %zu);", name, filling, contents.length);
    return name;
}

const char *listing_add_source(struct listing *listing, struct bytes source)
{
    const char *name = listing_name(listing, "source");
    const char *start = source.start, *end = start + source.length;
    size_t lines = 0;
    for (const char *at = start; at < end; at++)
        lines += *at == '\n';
    if (lines > MOST_INLINE_LINES) {
        listing_add(listing, "static char %s[%zu];", name, source.length + 1);
        add_file(listing, name, ".cl", source);
        return name;
    }
    fprintf(listing->body, "    static const char %s[] =", name);
    do {
        const char *newline = memchr(start, '\n', end - start), *next = newline ? newline + 1 : end;
        char *literal = string_literal(start, next - start);
        fprintf(listing->body, "\n        %s", literal);
        free(literal);
        start = next;
    } while (start < end);
    fputs(";\n", listing->body);
    return name;
}
