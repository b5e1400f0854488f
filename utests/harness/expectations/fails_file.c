#include "fails_file.h"

#include "text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* deqp-runner's words. The first for each of our statuses is the one that we write. */
static const struct {
    const char *word;
    enum status status;
} status_words[] = {
    {"Fail", STATUS_FAIL},
    {"Crash", STATUS_CRASH},
    {"Timeout", STATUS_TIMEOUT},
    {"Flake", STATUS_FLAKE},
    {"Skip", STATUS_SKIP},
    {"Pass", STATUS_PASS},
    {"ExpectedFail", STATUS_FAIL},
    {"Missing", STATUS_CRASH},
    {"KnownFlake", STATUS_FLAKE},
    {"Warn", STATUS_PASS},
    {"UnexpectedPass", STATUS_PASS},
    {"UnexpectedImprovement(Pass)", STATUS_PASS},
    {"UnexpectedImprovement(Warn)", STATUS_PASS},
    {"UnexpectedImprovement(Fail)", STATUS_FAIL},
    {"UnexpectedImprovement(Skip)", STATUS_SKIP},
};

static const char *const header_keys[] = {"platform", "driver", "release", "device",
                                          "type",     "format", "via"};

/* A spreadsheet may have put quotes around it. */
static char *next_field(char **rest)
{
    char *field = *rest ? text_trim(strsep(rest, ",")) : "";
    if (*field == '"' && strlen(field) > 1 && text_ends_with(field, "\"")) {
        field[strlen(field) - 1] = '\0';
        field++;
    }
    return field;
}

static int bit_of_word(const char *word)
{
    for (size_t i = 0; i < COUNT(status_words); i++)
        if (strcasecmp(word, status_words[i].word) == 0)
            return STATUS_BIT(status_words[i].status);
    return 0;
}

/* Returns the name, to be freed, or NULL. deqp-runner refuses a name that stands twice and ignores
 * further fields, so a second status goes there. It may write a duration in that place. */
static char *parse_line(const char *line, int *statuses)
{
    char *copy = text_format("%.*s", (int)strcspn(line, "#"), line), *rest = copy;
    const char *name = next_field(&rest);
    *statuses = bit_of_word(next_field(&rest));
    char *kept = *name && *statuses ? text_printable(name, strlen(name)) : NULL;
    while (rest)
        *statuses |= bit_of_word(next_field(&rest));
    free(copy);
    return kept;
}

struct listing listing_parse(const char *line, const char *default_check)
{
    struct listing listing = {0};
    listing.variant = parse_line(line, &listing.statuses);
    if (!listing.variant)
        return listing;
    for (char *c = listing.variant; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    char *colon = strchr(listing.variant, ':');
    if (colon)
        *colon = '\0';
    listing.check = text_copy(colon ? colon + 1 : default_check);
    return listing;
}

void listing_free(struct listing *listing)
{
    free(listing->variant);
    free(listing->check);
}

char *fails_line(const char *name, int statuses)
{
    char *line = text_copy(name);
    for (size_t i = 0; i < COUNT(status_words); i++)
        if (statuses & STATUS_BIT(status_words[i].status)) {
            text_append(&line, ",%s", status_words[i].word);
            statuses &= ~STATUS_BIT(status_words[i].status);
        }
    return line;
}

static const char *comment_text(const char *line)
{
    return line + strspn(line, "# \t");
}

/* What follows "# key:", or NULL. */
static const char *keyed_value(const char *line, const char *key)
{
    const char *text = comment_text(line);
    if (*line != '#' || strncasecmp(text, key, strlen(key)) != 0 || text[strlen(key)] != ':')
        return NULL;
    text += strlen(key) + 1;
    return text + strspn(text, " \t");
}

const char *list_file_header(const struct list_file *file, const char *key)
{
    for (size_t i = 0; i < file->count && !list_line_is_entry(file->lines[i]); i++)
        if (keyed_value(file->lines[i], key))
            return keyed_value(file->lines[i], key);
    return NULL;
}

void fails_file_require_form(const struct fails_file *file, const char *via)
{
    const char *listed = list_file_header(&file->text, "via");
    if (strcasecmp(listed ? listed : "", via ? via : "") != 0)
        die("%s is for runs %s%s; each form needs a file of its own", file->path,
            listed ? "with --via " : "without --via", listed ? listed : "");
}

static bool is_prose(const char *line)
{
    for (size_t i = 0; i < COUNT(header_keys); i++)
        if (keyed_value(line, header_keys[i]))
            return false;
    return *line == '#';
}

static void add_listing(struct fails_file *file, size_t index, const char *comment)
{
    const char *line = file->text.lines[index];
    struct listing listing = listing_parse(line, file->has_format_2 ? "" : NULL);
    if (!listing.variant)
        die("%s:%zu: expected 'name,Status' with a status such as Fail, Crash or Timeout, not "
            "'%.200s'",
            file->path, index + 1, text_printable(line, strlen(line)));
    listing.comment = comment;
    listing.line = index;
    APPEND(file->listings, file->count, listing);
}

static int by_variant(const void *a, const void *b)
{
    const struct listing *first = a, *second = b;
    const int order = strcmp(first->variant, second->variant);
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

struct fails_file fails_file_read(const char *path)
{
    enum { LONGEST_COMMENT = 2000 };
    struct fails_file file = {.path = text_copy(path),
                              .text = list_file_read(path, "an expectations file")};
    char **comment = NULL;
    for (size_t i = 0; i < file.text.count; i++) {
        const char *line = file.text.lines[i], *format = keyed_value(line, "format");
        if (format && strtol(format, NULL, 10) > 2)
            die("%s:%zu: the file's format is newer than this program's, 2", path, i + 1);
        file.has_format_2 |= format && strtol(format, NULL, 10) == 2;
        if (list_line_is_entry(line)) {
            add_listing(&file, i, comment ? *comment : NULL);
        } else if (!is_prose(line)) {
            comment = NULL;
        } else if (!comment || list_line_is_entry(file.text.lines[i - 1])) {
            words_add(&file.comments, comment_text(line));
            comment = &file.comments.items[file.comments.count - 1];
        } else if (strlen(*comment) < LONGEST_COMMENT) {
            text_append(comment, " %s", comment_text(line));
        }
    }
    if (file.count)
        qsort(file.listings, file.count, sizeof *file.listings, by_variant);
    return file;
}

void fails_file_free(struct fails_file *file)
{
    for (size_t i = 0; i < file->count; i++)
        listing_free(&file->listings[i]);
    free(file->listings);
    free(file->path);
    words_free(&file->comments);
    list_file_free(&file->text);
}

const struct listing *fails_file_find(const struct fails_file *file, const char *variant,
                                      size_t *count)
{
    size_t first = 0;
    for (size_t end = file->count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (strcasecmp(file->listings[middle].variant, variant) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    *count = 0;
    while (first + *count < file->count &&
           strcasecmp(file->listings[first + *count].variant, variant) == 0)
        ++*count;
    return *count ? &file->listings[first] : NULL;
}

static bool names_checker(const char *check)
{
    return text_equal(check, CHECKER_CHECK) || text_ends_with(check, "." CHECKER_CHECK);
}

bool listing_covers(const struct listing *listing, const char *check)
{
    if (!listing->check)
        return true;
    if (names_checker(check) && !text_ends_with(listing->check, CHECKER_CHECK))
        return false;
    return *check ? fnmatch(listing->check, check, FNM_CASEFOLD) == 0 : !*listing->check;
}

char *whole_case_name(const char *variant)
{
    return text_format("%.*s/*", (int)strcspn(variant, "/"), variant);
}
