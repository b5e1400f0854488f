#include "grouping.h"

#include "lookup.h"
#include "text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TITLE_BYTES = 300, MAX_AREAS = 30, LINE_WIDTH = 100, TEXT_INDENT = 16 };

enum standing result_standing(const struct result *result)
{
    if (result->regressed)
        return STANDING_NEW;
    if (result->status == STATUS_SKIP)
        return STANDING_SKIPPED;
    if (status_is_faulty(result->status))
        return result->tolerated || result->status == STATUS_EXPECTED_FAIL ? STANDING_KNOWN
                                                                           : STANDING_NEW;
    const enum status was = status_from_name(result->details.baseline_status);
    return result->status == STATUS_UNEXPECTED_PASS || status_is_faulty(was) ? STANDING_FIXED
                                                                             : STANDING_PASSED;
}

const char *standing_name(enum standing standing)
{
    static const char *const names[STANDING_COUNT] = {"new", "known", "fixed", "skipped", "passed"};
    return names[standing];
}

char *result_area(const struct result *result)
{
    if (result->area)
        return text_copy(result->area);
    return text_format("%.*s", 1 + (int)strcspn(result->name + 1, "_/."), result->name);
}

size_t source_line_length(const char *text)
{
    const size_t file = strcspn(text, ": ");
    const size_t digits = text[file] == ':' ? strspn(text + file + 1, "0123456789") : 0;
    return digits && text_starts_with(text + file + 1 + digits, ": ") ? file + digits + 3 : 0;
}

/* The length of a leading "check NAME: ", or 0. */
static size_t check_name_length(const char *text)
{
    const char *name = text_without_prefix(text, "check "), *end = name + strcspn(name, " ");
    return name != text && *end && end[-1] == ':' ? end + 1 - text : 0;
}

/* The length of a leading number in any base, with its sign and suffix, or 0. */
static size_t number_length(const char *text)
{
    const char *digits = text + (*text == '-');
    const bool special = (text_starts_with(digits, "nan") || text_starts_with(digits, "inf")) &&
                         !isalpha((unsigned char)digits[3]);
    if (!special && !isdigit((unsigned char)*digits))
        return 0;
    const char *end = digits;
    while (isalnum((unsigned char)*end) || *end == '.' ||
           ((*end == '+' || *end == '-') && strchr("ep", end[-1])))
        end++;
    return end - text;
}

/* Failures are alike if their messages differ only in where they happened and in numbers. A list
 * of numbers counts as one, whatever its length. */
static char *without_particulars(const char *line)
{
    char *key = allocate(strlen(line) + 1, 1), *end = key;
    for (const char *rest = line; *rest;) {
        const bool begins_word = rest == line || rest[-1] == ' ';
        const size_t place = begins_word ? source_line_length(rest) + check_name_length(rest) : 0;
        const size_t number = place ? 0 : number_length(rest);
        if (number && end - key >= 3 && strncmp(end - 3, "#, ", 3) == 0)
            end -= 2;
        else if (number)
            *end++ = '#';
        else if (!place)
            *end++ = *rest++;
        rest += place + number;
    }
    *end = '\0';
    return key;
}

static enum status kind_of(const struct result *result)
{
    if (result->status == STATUS_FLAKE)
        return STATUS_FLAKE;
    const enum status seen = status_seen(result->status, result->observed);
    /* It passed, but for a check that is now skipped. */
    return seen == STATUS_PASS && result->regressed ? STATUS_SKIP : seen;
}

struct cause result_cause(const struct result *result)
{
    static const int ranks[STATUS_COUNT] = {
        [STATUS_CRASH] = -4, [STATUS_TIMEOUT] = -3, [STATUS_FAIL] = -2, [STATUS_FLAKE] = -1};
    const enum status kind = kind_of(result);
    /* A variant may have a new failure beside its known fault. */
    const bool is_described = result->fault && result_standing(result) != STANDING_NEW;
    const char *text = is_described ? result->fault : result->message;
    struct cause cause = {.kind = status_name(kind), .rank = ranks[kind]};
    cause.title = text_first_line(text ? text : "(no message)", MAX_TITLE_BYTES);
    if (is_described)
        cause.key = text_copy(text);
    else if (kind == STATUS_SKIP) /* Here a number tells features apart, as in fp16 and fp64. */
        cause.key = text_copy(cause.title + check_name_length(cause.title));
    else
        cause.key = without_particulars(cause.title);
    return cause;
}

void cause_free(struct cause *cause)
{
    free(cause->key);
    free(cause->title);
}

struct area {
    char *name;
    size_t counts[STANDING_COUNT];
};

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct area *)a)->name, ((const struct area *)b)->name);
}

static void print_area_table(struct area *areas, size_t count, FILE *out, enum table_style style)
{
    static const enum colour colours[STANDING_COUNT] = {
        [STANDING_NEW] = COLOUR_RED, [STANDING_FIXED] = COLOUR_GREEN};
    qsort(areas, count, sizeof *areas, by_name);
    struct table *table = table_new("area|>new|>known|>fixed|>skipped|>passed");
    for (const struct area *area = areas; area < areas + count; area++) {
        table_add(table, COLOUR_NONE, "%s", area->name);
        /* This precision leaves a zero blank. */
        for (size_t i = 0; i < STANDING_COUNT; i++)
            table_add(table, colours[i], "%.0zu", area->counts[i]);
    }
    table_print(table, out, style);
    fputc('\n', out);
}

void grouping_print_areas(const struct run *run, FILE *out, enum table_style style)
{
    struct area *areas = allocate(run->count, sizeof *areas);
    struct lookup places = {0};
    size_t count = 0, passed = 0;
    for (size_t i = 0; i < run->count; i++) {
        const enum standing standing = result_standing(&run->results[i]);
        char *name = result_area(&run->results[i]);
        const size_t place = lookup_add(&places, name, count);
        count += place == count;
        text_replace(&areas[place].name, name);
        areas[place].counts[standing]++;
        passed += standing == STANDING_PASSED;
    }
    if (count > 1 && count <= MAX_AREAS && 2 * count <= run->count && passed < run->count)
        print_area_table(areas, count, out, style);
    for (size_t i = 0; i < count; i++)
        free(areas[i].name);
    free(areas);
    lookup_free(&places);
}

struct group {
    struct cause cause;
    struct sizes members; /* indices of results */
};

struct groups {
    struct group *items;
    size_t count, result_count;
};

static int by_urgency(const void *a, const void *b)
{
    const struct group *x = a, *y = b;
    if (x->cause.rank != y->cause.rank)
        return x->cause.rank - y->cause.rank;
    if (x->members.count != y->members.count)
        return x->members.count > y->members.count ? -1 : 1;
    return x->members.items[0] < y->members.items[0] ? -1 : 1;
}

static struct groups find_groups(const struct run *run, enum standing standing)
{
    struct groups groups = {.items = allocate(run->count, sizeof *groups.items)};
    struct lookup places = {0};
    for (size_t i = 0; i < run->count; i++) {
        if (result_standing(&run->results[i]) != standing)
            continue;
        struct cause cause = result_cause(&run->results[i]);
        char *key = text_format("%s %s", cause.kind, cause.key);
        struct group *group = &groups.items[lookup_add(&places, key, groups.count)];
        free(key);
        if (group->members.count) {
            cause_free(&cause);
        } else {
            group->cause = cause;
            groups.count++;
        }
        APPEND(group->members.items, group->members.count, i);
        groups.result_count++;
    }
    lookup_free(&places);
    qsort(groups.items, groups.count, sizeof *groups.items, by_urgency);
    return groups;
}

static struct words member_names(const struct run *run, const struct group *group, size_t most)
{
    struct words names = {0};
    for (size_t i = 0; i < group->members.count && i < most; i++) {
        const struct result *result = &run->results[group->members.items[i]];
        char *name = text_copy(result->name);
        if (run->about && run->about->devices.count > 1)
            text_append(&name, " on %s", run_device(run, result->device)->index);
        APPEND(names.items, names.count, name);
    }
    if (group->members.count > most)
        APPEND(names.items, names.count, text_format("and %zu more", group->members.count - most));
    return names;
}

static void print_text_group(const struct group *group, const struct words *names, FILE *out)
{
    fprintf(out, "%6zu %-8s %s", group->members.count, group->cause.kind, group->cause.title);
    for (size_t i = 0, column = LINE_WIDTH; i < names->count; i++) {
        const bool breaks = column + strlen(names->items[i]) + strlen(", ,") > LINE_WIDTH;
        if (breaks) {
            fprintf(out, "%s\n%*s", i ? "," : "", TEXT_INDENT, "");
            column = TEXT_INDENT;
        } else {
            column += fprintf(out, ", ");
        }
        print_coloured(out, COLOUR_DIM, names->items[i]);
        column += strlen(names->items[i]);
    }
    fputc('\n', out);
}

static void add_markdown_group(struct table *table, const struct group *group,
                               const struct words *names, enum colour colour)
{
    char *list = words_join(names, ", ");
    table_add(table, COLOUR_NONE, "%zu", group->members.count);
    table_add(table, colour, "%s", group->cause.kind);
    table_add(table, COLOUR_NONE, "%s", group->cause.title);
    table_add(table, COLOUR_NONE, "%s", list);
    free(list);
}

static void print_groups(const struct run *run, const struct groups *groups, enum standing standing,
                         struct group_limits limits, FILE *out, enum table_style style)
{
    static const char *const headings[STANDING_COUNT] = {"New", "Known", "Fixed", "Skipped",
                                                         "Passed"};
    const enum colour colour = standing == STANDING_NEW ? COLOUR_RED : COLOUR_BOLD;
    const bool is_markdown = style == TABLE_MARKDOWN;
    fputs(is_markdown ? "### " : "", out);
    print_coloured(out, is_markdown ? COLOUR_NONE : colour, headings[standing]);
    fprintf(out, ": %zu\n%s", groups->result_count, is_markdown ? "\n" : "");

    struct table *table = table_new(">count|status|cause|variants");
    for (size_t i = 0; i < groups->count && i < limits.groups; i++) {
        struct words names = member_names(run, &groups->items[i], limits.names);
        if (is_markdown)
            add_markdown_group(table, &groups->items[i], &names, colour);
        else
            print_text_group(&groups->items[i], &names, out);
        words_free(&names);
    }
    table_print(table, out, style);
    if (groups->count > limits.groups)
        fprintf(out, "\nAnd %zu more causes.\n", groups->count - limits.groups);
    fputc('\n', out);
}

void grouping_print_causes(const struct run *run, enum standing standing,
                           struct group_limits limits, FILE *out, enum table_style style)
{
    const struct groups groups = find_groups(run, standing);
    if (groups.count)
        print_groups(run, &groups, standing, limits, out, style);
    for (size_t i = 0; i < groups.count; i++) {
        cause_free(&groups.items[i].cause);
        free(groups.items[i].members.items);
    }
    free(groups.items);
}
