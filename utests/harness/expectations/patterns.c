#include "patterns.h"

#include "fails_file.h"
#include "text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>

enum { MAX_PATTERN_BYTES = 1024 };

struct pattern {
    pcre2_code *code;
    pcre2_match_data *match;
    char *place; /* "file:line" */
};

static _Noreturn void die_of(const char *place, const char *problem, int error)
{
    PCRE2_UCHAR cause[128];
    pcre2_get_error_message(error, cause, sizeof cause);
    die("%s: %s: %s", place, problem, (char *)cause);
}

static struct pattern compile(const char *line, char *place)
{
    if (strlen(line) > MAX_PATTERN_BYTES)
        die("%s: the line is longer than %d bytes", place, MAX_PATTERN_BYTES);
    /* A line that was moved here from a fails file means that one name. */
    char *name = fails_line_name(line);
    const uint32_t whole_name = PCRE2_LITERAL | PCRE2_ANCHORED | PCRE2_ENDANCHORED;
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)(name ? name : line), PCRE2_ZERO_TERMINATED,
                      PCRE2_CASELESS | (name ? whole_name : 0), &error, &offset, NULL);
    free(name);
    if (!code)
        die_of(place,
               text_format("'%s' is not a regular expression", text_printable(line, strlen(line))),
               error);
    return (struct pattern){code, pcre2_match_data_create(1, NULL), place};
}

void patterns_read(struct patterns *patterns, const char *path)
{
    struct list_file file = list_file_read(path, "a list of regular expressions");
    for (size_t i = 0; i < file.count; i++)
        if (list_line_is_entry(file.lines[i]))
            APPEND(patterns->items, patterns->count,
                   compile(file.lines[i], text_format("%s:%zu", path, i + 1)));
    list_file_free(&file);
}

bool patterns_match(const struct patterns *patterns, const char *name)
{
    for (size_t i = 0; i < patterns->count; i++) {
        const struct pattern *pattern = &patterns->items[i];
        const int found = pcre2_match(pattern->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0,
                                      pattern->match, NULL);
        if (found >= 0)
            return true;
        if (found != PCRE2_ERROR_NOMATCH)
            die_of(pattern->place, text_format("cannot be tried on %s", name), found);
    }
    return false;
}

void patterns_free(struct patterns *patterns)
{
    for (size_t i = 0; i < patterns->count; i++) {
        pcre2_code_free(patterns->items[i].code);
        pcre2_match_data_free(patterns->items[i].match);
        free(patterns->items[i].place);
    }
    free(patterns->items);
}
