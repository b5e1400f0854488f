#include "updating.h"

#include "driver_match.h"
#include "files.h"
#include "judging.h"
#include "result_checks.h"
#include "text.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <unistd.h>

/* What the run saw of one check, over all its repeats. */
struct sighting {
    const char *variant;
    char *check, *reason;
    int statuses;
    bool listed;
};

struct sightings {
    struct sighting *items; /* sorted by variant and check */
    size_t count;
};

/* What the check did, whatever was expected of it. */
static enum status actual_status(const struct check *check)
{
    if (check->status == STATUS_EXPECTED_FAIL)
        return status_from_name(check->observed);
    return check->status == STATUS_UNEXPECTED_PASS ? STATUS_PASS : check->status;
}

static char *skip_reason(const struct check *check)
{
    const char *message = check->status == STATUS_SKIP && check->message ? check->message : "";
    return text_printable(message, strcspn(message, "\r\n"));
}

static int by_name(const void *a, const void *b)
{
    const struct sighting *first = a, *second = b;
    const int order = strcasecmp(first->variant, second->variant);
    return order ? order : strcasecmp(first->check, second->check);
}

static void merge_repeats(struct sightings *seen)
{
    size_t kept = 0;
    for (struct sighting *next = seen->items; next < seen->items + seen->count; next++) {
        if (!kept || by_name(&seen->items[kept - 1], next) != 0) {
            seen->items[kept++] = *next;
            continue;
        }
        seen->items[kept - 1].statuses |= next->statuses;
        free(next->check);
        free(next->reason);
    }
    seen->count = kept;
}

/* A skip that is due to this machine or card says nothing about the driver, so it has no status. */
static struct sightings gather(const struct run *run)
{
    struct sightings seen = {0};
    for (const struct result *result = run->results; result < run->results + run->count; result++) {
        if (result->phase || (result->status == STATUS_SKIP && result->host_skip))
            continue;
        struct checks checks = checks_with_outer_part(result);
        for (const struct check *check = checks.items; check < checks.items + checks.count; check++)
            APPEND(seen.items, seen.count,
                   (struct sighting){
                       .variant = result->name,
                       .check = text_copy(check->name),
                       .reason = skip_reason(check),
                       .statuses = is_local_skip(check) ? 0 : STATUS_BIT(actual_status(check))});
        checks_free(&checks);
    }
    if (seen.count)
        qsort(seen.items, seen.count, sizeof *seen.items, by_name);
    merge_repeats(&seen);
    return seen;
}

/* The sightings of one variant. The first is that of the part outside its checks. */
static struct sightings of_variant(const struct sightings *seen, const char *variant)
{
    const struct sighting key = {.variant = variant, .check = ""};
    struct sightings own = {
        seen->count ? bsearch(&key, seen->items, seen->count, sizeof key, by_name) : NULL, 0};
    while (own.items && own.items + own.count < seen->items + seen->count &&
           strcasecmp(own.items[own.count].variant, variant) == 0)
        own.count++;
    return own;
}

static int to_list(const struct sighting *sighting)
{
    return sighting->listed ? 0 : sighting->statuses & ~STATUS_BIT(STATUS_PASS);
}

static void write_sighting(FILE *out, struct sighting *sighting)
{
    char *name =
        text_format("%s%s%s", sighting->variant, *sighting->check ? ":" : "", sighting->check);
    char *line = fails_line(name, to_list(sighting));
    fprintf(out, "%s\n", line);
    sighting->listed = true;
    free(line);
    free(name);
}

/* A flake's line always stays. No name may stand twice, so it also says if the check skips. */
static void write_flake(FILE *out, const char *line, const struct listing *listing,
                        struct sightings own)
{
    const int skip = STATUS_BIT(STATUS_SKIP);
    int statuses = listing->statuses;
    for (struct sighting *one = own.items; one < own.items + own.count; one++)
        if (one->statuses && strcasecmp(one->check, listing->check ? listing->check : "") == 0) {
            statuses = (statuses & ~skip) | (one->statuses & skip);
            one->listed = true;
        }
    if (statuses == listing->statuses) {
        fprintf(out, "%s\n", line);
        return;
    }
    char *name = text_format("%.*s", (int)strcspn(line, ","), line);
    char *changed = fails_line(name, statuses);
    const char *remark = strchr(line, '#');
    fprintf(out, "%s%s%s\n", changed, remark ? " " : "", remark ? remark : "");
    free(changed);
    free(name);
}

/* Writes the line as it is if it still holds; else, in its place, the failures that it stood for.
 */
static void update_line(FILE *out, const char *line, const struct listing *listing,
                        struct sightings own)
{
    const int pass = STATUS_BIT(STATUS_PASS), skip = STATUS_BIT(STATUS_SKIP);
    const bool flakes = listing->statuses & STATUS_BIT(STATUS_FLAKE);
    const bool is_glob = listing->check && strpbrk(listing->check, "*?[");
    /* An older line for a whole variant gives way to a line for each check that fails. */
    struct listing narrowed = *listing;
    narrowed.check = listing->check || flakes ? listing->check : "";

    bool holds = !own.count, reached = false;
    for (struct sighting *one = own.items; one < own.items + own.count; one++) {
        if (!one->statuses || !listing_covers(&narrowed, one->check))
            continue;
        reached = true;
        const int news = to_list(one);
        if (flakes ? news & ~skip : news && !(news & ~listing->statuses))
            holds = one->listed = true;
        holds |= one->statuses == pass && listing->statuses == pass;
    }
    if (flakes)
        write_flake(out, line, listing, own);
    /* The variant may have ended before it came to these checks. */
    else if (holds || (!reached && own.items->statuses != pass))
        fprintf(out, "%s\n", line);
    for (struct sighting *one = own.items; one < own.items + own.count; one++)
        if (listing->statuses & FAILURE_BITS && !is_glob && listing_covers(listing, one->check) &&
            to_list(one) & ~skip)
            write_sighting(out, one);
}

static void update_lines(FILE *out, const struct fails_file *file, const struct sightings *seen)
{
    const struct listing **on_line = allocate(file->text.count + 1, sizeof *on_line);
    for (size_t i = 0; i < file->count; i++)
        on_line[file->listings[i].line] = &file->listings[i];
    for (size_t i = 0; i < file->text.count; i++)
        if (on_line[i])
            update_line(out, file->text.lines[i], on_line[i],
                        of_variant(seen, on_line[i]->variant));
        else
            fprintf(out, "%s\n", file->text.lines[i]);
    free(on_line);
}

static void add_failures(FILE *out, const struct sightings *seen)
{
    const char *lead = "\n";
    for (struct sighting *one = seen->items; one < seen->items + seen->count; one++)
        if (to_list(one) & ~STATUS_BIT(STATUS_SKIP)) {
            fputs(lead, out);
            write_sighting(out, one);
            lead = "";
        }
}

static void add_skips(FILE *out, const struct sightings *seen)
{
    for (struct sighting *first = seen->items; first < seen->items + seen->count; first++) {
        if (!to_list(first))
            continue;
        fprintf(out, "\n# Skipped: %s\n", first->reason);
        for (struct sighting *one = first; one < seen->items + seen->count; one++)
            if (to_list(one) && text_equal(one->reason, first->reason))
                write_sighting(out, one);
    }
}

static void add_cases(FILE *out, const struct fails_file *file, const struct sightings *seen)
{
    const char *lead = "\n# These cases ran. A skip in one of them that is not listed is a lost "
                       "feature.\n";
    struct words added = {0};
    for (size_t i = 0, listed; i < seen->count; i++) {
        char *name = whole_case_name(seen->items[i].variant);
        if (!words_contain(&added, name) && !fails_file_find(file, name, &listed)) {
            fprintf(out, "%s%s,Pass\n", lead, name);
            words_add(&added, name);
            lead = "";
        }
        free(name);
    }
    words_free(&added);
}

/* The file itself is replaced, so its folder is what shards take turns with. */
static int lock_folder_of(const char *path)
{
    char *real = realpath(path, NULL), *copy = real ? real : text_copy(path);
    const int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    flock(folder, LOCK_EX);
    return folder;
}

void expectations_write(const struct run *run, const char *path)
{
    struct sightings seen = gather(run);
    const int lock = lock_folder_of(path);
    const bool exists = output_is_file(path) && access(path, F_OK) == 0;
    struct fails_file earlier = exists ? fails_file_read(path) : (struct fails_file){0};

    struct output_file file = output_open(path);
    if (exists)
        update_lines(file.stream, &earlier, &seen);
    else
        driver_write_header(file.stream, run_device(run, 0));
    if (!exists && *run->about->via)
        fprintf(file.stream, "# via: %s\n", run->about->via);
    if (!earlier.has_format_2)
        fprintf(file.stream, "%s" FORMAT_2_LINE "\n", exists ? "\n" : "");
    add_failures(file.stream, &seen);
    add_skips(file.stream, &seen);
    add_cases(file.stream, &earlier, &seen);
    output_close(&file);
    close(lock);

    fails_file_free(&earlier);
    for (size_t i = 0; i < seen.count; i++) {
        free(seen.items[i].check);
        free(seen.items[i].reason);
    }
    free(seen.items);
}
