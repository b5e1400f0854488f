#include "patterns.h"

#include "fails_file.h"
#include "text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>
#include <strings.h>

enum { MAX_PATTERN_BYTES = 1024 };

struct pattern {
    struct listing moved; /* has a variant if the line was moved here from a fails file */
    pcre2_code *code;     /* otherwise */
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
    const struct listing moved = listing_parse(line, NULL);
    if (moved.variant)
        return (struct pattern){.moved = moved, .place = place};
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)line, PCRE2_ZERO_TERMINATED, PCRE2_CASELESS,
                                     &error, &offset, NULL);
    if (!code)
        die_of(place,
               text_format("'%s' is not a regular expression", text_printable(line, strlen(line))),
               error);
    return (struct pattern){
        .code = code, .match = pcre2_match_data_create(1, NULL), .place = place};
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

static bool expression_matches(const struct pattern *pattern, const char *name)
{
    const int found = pcre2_match(pattern->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0,
                                  pattern->match, NULL);
    if (found < 0 && found != PCRE2_ERROR_NOMATCH)
        die_of(pattern->place, text_format("cannot be tried on %s", name), found);
    return found >= 0;
}

bool patterns_match(const struct patterns *patterns, const char *variant, const char *check)
{
    char *whole_name = check && *check ? text_format("%s:%s", variant, check) : NULL;
    bool matches = false;
    for (size_t i = 0; i < patterns->count && !matches; i++) {
        const struct pattern *pattern = &patterns->items[i];
        if (pattern->moved.variant)
            matches = strcasecmp(pattern->moved.variant, variant) == 0 &&
                      (!check || listing_covers(&pattern->moved, check));
        else
            matches = expression_matches(pattern, variant) ||
                      (whole_name && expression_matches(pattern, whole_name));
    }
    free(whole_name);
    return matches;
}

void patterns_free(struct patterns *patterns)
{
    for (size_t i = 0; i < patterns->count; i++) {
        pcre2_code_free(patterns->items[i].code);
        pcre2_match_data_free(patterns->items[i].match);
        listing_free(&patterns->items[i].moved);
        free(patterns->items[i].place);
    }
    free(patterns->items);
}
