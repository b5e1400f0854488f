#include "shares.h"

#include "lookup.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

struct share {
    const struct result *first; /* of the kernel's results */
    double launches, seconds, application_seconds;
};

static double noted(const struct result *result, const char *key)
{
    const char *text = named_texts_find(&result->details.notes, key);
    return text ? strtod(text, NULL) : 0;
}

static int by_seconds(const void *a, const void *b)
{
    const struct share *first = a, *second = b;
    return (first->seconds < second->seconds) - (first->seconds > second->seconds);
}

static int kernel_length(const struct result *result)
{
    return (int)strcspn(result->name, "/");
}

/* With --repeat or several devices, a variant's first result counts. */
static size_t add_up(const struct run *run, struct share *shares)
{
    struct lookup variants = {0}, kernels = {0};
    size_t count = 0;
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = &run->results[i];
        const double whole = noted(result, NOTE_APPLICATION_SECONDS);
        if (!(whole > 0 && result->seconds > 0) || result->phase ||
            lookup_add(&variants, result->name, i) != i)
            continue;
        char *key = text_format("%.*s %a", kernel_length(result), result->name, whole);
        struct share *share = &shares[lookup_add(&kernels, key, count)];
        if (!share->first)
            shares[count++] = (struct share){result, .application_seconds = whole};
        share->launches += noted(result, NOTE_LAUNCHES);
        share->seconds += noted(result, NOTE_LAUNCHES) * result->seconds;
        free(key);
    }
    lookup_free(&variants);
    lookup_free(&kernels);
    return count;
}

void shares_print(const struct run *run, FILE *out, enum table_style style)
{
    struct share *shares = allocate(run->count + 1, sizeof *shares);
    const size_t count = add_up(run, shares);
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += shares[i].seconds;
    qsort(shares, count, sizeof *shares, by_seconds);
    struct table *table = count ? table_new("kernel|application|>launches|>time|>share of these "
                                            "kernels|>share of the application")
                                : NULL;
    for (const struct share *share = shares; share < shares + count; share++) {
        const char *name = named_texts_find(&share->first->details.notes, NOTE_APPLICATION);
        table_add(table, COLOUR_NONE, "%.*s", kernel_length(share->first), share->first->name);
        table_add(table, COLOUR_NONE, "%s", name ? name : "");
        table_add(table, COLOUR_NONE, "%.0f", share->launches);
        table_add(table, COLOUR_NONE, "%s", cell_seconds(share->seconds).text);
        table_add(table, COLOUR_NONE, "%.1f%%", total > 0 ? 100 * share->seconds / total : 0);
        table_add(table, COLOUR_NONE, "%.1f%% of %s",
                  100 * share->seconds / share->application_seconds,
                  cell_seconds(share->application_seconds).text);
    }
    if (table) {
        table_print(table, out, style);
        fputc('\n', out);
    }
    free(shares);
}
