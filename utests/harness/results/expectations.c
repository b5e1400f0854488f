#include "expectations.h"

#include "data_folders.h"
#include "files.h"
#include "text.h"

#include <ctype.h>
#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define BIT(status) (1 << (status))
#define FAILS_SUFFIX "-fails.txt"
#define FILE_KIND "an expectations file"

/* deqp-runner's words. The first for each of our statuses is the one that we write. */
static const struct {
    const char *word;
    enum status status;
} status_words[] = {
    {"Fail", STATUS_FAIL},           {"Crash", STATUS_CRASH},
    {"Timeout", STATUS_TIMEOUT},     {"Flake", STATUS_FLAKE},
    {"ExpectedFail", STATUS_FAIL},   {"Missing", STATUS_CRASH},
    {"KnownFlake", STATUS_FLAKE},    {"Pass", STATUS_PASS},
    {"Warn", STATUS_PASS},           {"Skip", STATUS_PASS},
    {"UnexpectedPass", STATUS_PASS}, {"UnexpectedImprovement(Pass)", STATUS_PASS},
};

/* A header line "# driver: 3.1*" holds an extended glob against a member of the device. */
static const struct {
    const char *prefix;
    size_t offset;
} header_keys[] = {{"# platform:", offsetof(struct device, platform)},
                   {"# driver:", offsetof(struct device, driver_version)},
                   {"# device:", offsetof(struct device, name)}};

static const char *header_value(const struct device *device, size_t key)
{
    return *(char *const *)((const char *)device + header_keys[key].offset);
}

struct entry {
    char *key;
    enum status status;
};

static char *key_of(const char *name)
{
    char *key = text_printable(name, strlen(name));
    for (char *c = key; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return key;
}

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

static struct entry parse_entry(const char *line, const char *path, size_t number)
{
    char *copy = text_format("%.*s", (int)strcspn(line, "#"), line), *rest = copy;
    const char *name = next_field(&rest), *word = next_field(&rest);
    size_t at = 0;
    while (at < COUNT(status_words) && strcasecmp(word, status_words[at].word) != 0)
        at++;
    const struct entry entry = {key_of(name), status_words[at % COUNT(status_words)].status};
    const bool valid = *name && at < COUNT(status_words);
    free(copy);
    if (!valid)
        die("%s:%zu: expected 'name,Status' with a status such as Fail, Crash or Timeout, not "
            "'%.200s'",
            path, number, text_printable(line, strlen(line)));
    return entry;
}

static int bits_at(json_t *statuses, const char *key)
{
    return (int)json_integer_value(json_object_get(statuses, key));
}

static void add_bit(json_t *statuses, const char *key, enum status status)
{
    json_object_set_new(statuses, key, json_integer(bits_at(statuses, key) | BIT(status)));
}

void expectations_read(struct expectations *expectations, const char *path)
{
    struct list_file file = list_file_read(path, FILE_KIND);
    expectations->path = text_copy(path);
    expectations->statuses = json_object();
    for (size_t i = 0; i < file.count; i++)
        if (list_line_is_entry(file.lines[i])) {
            const struct entry entry = parse_entry(file.lines[i], path, i + 1);
            add_bit(expectations->statuses, entry.key, entry.status);
            free(entry.key);
        }
    list_file_free(&file);
}

static bool header_names(const char *path, const struct device *device)
{
    struct list_file file = list_file_read(path, FILE_KIND);
    size_t conditions = 0, met = 0;
    for (size_t i = 0; i < file.count && !list_line_is_entry(file.lines[i]); i++)
        for (size_t k = 0; k < COUNT(header_keys); k++) {
            const size_t length = strlen(header_keys[k].prefix);
            if (strncasecmp(file.lines[i], header_keys[k].prefix, length) != 0)
                continue;
            const char *value = header_value(device, k);
            conditions++;
            met +=
                fnmatch(text_trim(file.lines[i] + length), value, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
        }
    list_file_free(&file);
    return conditions && met == conditions;
}

static void read_companion(struct patterns *patterns, const char *fails, const char *suffix)
{
    char *path = text_format("%.*s%s", (int)(strlen(fails) - strlen(FAILS_SUFFIX)), fails, suffix);
    if (access(path, F_OK) == 0)
        patterns_read(patterns, path);
    free(path);
}

static int is_fails_file(const struct dirent *entry)
{
    return text_ends_with(entry->d_name, FAILS_SUFFIX);
}

void expectations_read_shipped(struct expectations *expectations, const struct device *device)
{
    for (char *const *folder = data_folders(DATA_EXPECTATIONS); *folder; folder++) {
        struct dirent **entries = NULL;
        const int count = scandir(*folder, &entries, is_fails_file, alphasort);
        for (int i = 0; i < count; i++) {
            char *path = text_format("%s/%s", *folder, entries[i]->d_name);
            if (!expectations->path && header_names(path, device)) {
                expectations_read(expectations, path);
                read_companion(&expectations->skips, path, "-skips.txt");
                read_companion(&expectations->flakes, path, "-flakes.txt");
            }
            free(path);
            free(entries[i]);
        }
        free(entries);
    }
}

void expectations_free(struct expectations *expectations)
{
    free(expectations->path);
    json_decref(expectations->statuses);
    patterns_free(&expectations->skips);
    patterns_free(&expectations->flakes);
}

static int expected_bits(const struct expectations *expectations, const char *name)
{
    char *key = key_of(name);
    const int bits = bits_at(expectations->statuses, key) & ~BIT(STATUS_PASS);
    free(key);
    return bits | (patterns_match(&expectations->flakes, name) ? BIT(STATUS_FLAKE) : 0);
}

bool expectations_foresee(const struct expectations *expectations, const struct result *result)
{
    return expected_bits(expectations, result->name) & (BIT(result->status) | BIT(STATUS_FLAKE));
}

void expectations_apply(const struct expectations *expectations, struct result *result)
{
    const int expected = expected_bits(expectations, result->name);
    const bool may_flake = expected & BIT(STATUS_FLAKE);
    if (status_is_failure(result->status) && expectations_foresee(expectations, result)) {
        result->observed = text_copy(status_name(result->status));
        result->status = expected & BIT(result->status) ? STATUS_EXPECTED_FAIL : STATUS_FLAKE;
    } else if (status_is_failure(result->status) && expected) {
        text_append(&result->message, "\n%s lists it with another status than this %s",
                    expectations->path, status_name(result->status));
    } else if (result->status == STATUS_PASS && expected && !may_flake) {
        result->status = STATUS_UNEXPECTED_PASS;
        result->tolerated = !expectations->strict;
        text_append(&result->message, "%slisted as a fault in %s", result->message ? "; " : "",
                    expectations->path);
    }
    if (result->status == STATUS_FLAKE)
        result->tolerated = may_flake;
}

/* What the case did, whatever was expected of it. */
static enum status actual_status(const struct result *result)
{
    if (result->status == STATUS_EXPECTED_FAIL)
        return status_from_name(result->observed);
    return result->status == STATUS_UNEXPECTED_PASS ? STATUS_PASS : result->status;
}

static void write_header(FILE *out, const struct run *run)
{
    for (size_t k = 0; k < COUNT(header_keys); k++) {
        fprintf(out, "%s ", header_keys[k].prefix);
        for (const char *c = header_value(run_device(run, 0), k); *c; c++)
            fputc(strchr("*[\\\n", *c) ? '?' : *c, out);
        fputc('\n', out);
    }
    fputc('\n', out);
}

/* Copies the lines that still hold, and notes them in `written`. */
static void keep_lines(FILE *out, const char *path, json_t *seen, json_t *written)
{
    struct list_file file = list_file_read(path, FILE_KIND);
    for (size_t i = 0; i < file.count; i++) {
        bool holds = true;
        if (list_line_is_entry(file.lines[i])) {
            const struct entry entry = parse_entry(file.lines[i], path, i + 1);
            const int bits = bits_at(seen, entry.key);
            holds = !bits || bits & BIT(entry.status) || entry.status == STATUS_FLAKE;
            add_bit(written, entry.key, entry.status);
            free(entry.key);
        }
        if (holds)
            fprintf(out, "%s\n", file.lines[i]);
    }
    list_file_free(&file);
}

void expectations_write(const struct run *run, const char *path)
{
    json_t *seen = json_object(), *written = json_object();
    for (const struct result *result = run->results; result < run->results + run->count; result++) {
        char *key = key_of(result->name);
        if (result->status != STATUS_SKIP)
            add_bit(seen, key, actual_status(result));
        free(key);
    }

    struct output_file file = output_open(path);
    if (file.temporary && access(path, F_OK) == 0)
        keep_lines(file.stream, path, seen, written);
    else
        write_header(file.stream, run);
    for (const struct result *result = run->results; result < run->results + run->count; result++) {
        const enum status status = actual_status(result);
        char *key = key_of(result->name);
        if (status != STATUS_PASS && status != STATUS_SKIP &&
            !(bits_at(written, key) & BIT(status))) {
            size_t at = 0;
            while (status_words[at].status != status)
                at++;
            fprintf(file.stream, "%s,%s\n", result->name, status_words[at].word);
            add_bit(written, key, status);
        }
        free(key);
    }
    output_close(&file);
    json_decref(seen);
    json_decref(written);
}
