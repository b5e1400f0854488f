#include "ranking.h"

#include "hash.h"
#include "lookup.h"
#include "text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The best of the rivals that share a unit. */
struct best {
    const char *unit;
    double cost, seconds;
};

struct rivals {
    size_t count;
    struct best *bests;
    size_t unit_count;
};

static bool is_ranked(const struct result *result)
{
    return result_has_figure(result) && !result->phase && result->params.count &&
           !result->details.unranked;
}

/* To be freed. A sum does not depend on the parameters' order. */
static char *rivals_key(const struct result *result)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < result->params.count; i++) {
        const struct parameter *parameter = &result->params.items[i];
        sum += random_mix(hash_text(HASH_START, parameter->name) + parameter->value);
    }
    return text_format("%.*s %" PRIx64, (int)strcspn(result->name, "/"), result->name, sum);
}

static void add_rival(struct rivals *rivals, const struct result *result)
{
    size_t i = 0;
    while (i < rivals->unit_count && !text_equal(rivals->bests[i].unit, result->unit))
        i++;
    if (i == rivals->unit_count)
        APPEND(rivals->bests, rivals->unit_count, (struct best){result->unit, NAN, NAN});
    struct best *best = &rivals->bests[i];
    best->cost = fmin(best->cost, value_cost(result->value, result->unit));
    best->seconds = fmin(best->seconds, result->seconds);
    rivals->count++;
}

/* Rates compare even where the work differs; a rate and a time compare by their seconds. */
static double ratio_among(const struct rivals *rivals, const struct result *result)
{
    double ratio = 1;
    for (const struct best *best = rivals->bests; best < rivals->bests + rivals->unit_count; best++)
        ratio = fmax(ratio, text_equal(best->unit, result->unit)
                                ? value_cost(result->value, result->unit) / best->cost
                                : result->seconds / best->seconds);
    return ratio;
}

double *ratios_to_fastest(const struct result *results, size_t count)
{
    /* Each set of rivals is kept at the index of its first result. */
    struct rivals *sets = allocate(count, sizeof *sets);
    size_t *set_of = allocate(count, sizeof *set_of);
    struct lookup firsts = {0};
    for (size_t i = 0; i < count; i++) {
        set_of[i] = i;
        if (!is_ranked(&results[i]))
            continue;
        char *key = rivals_key(&results[i]);
        set_of[i] = lookup_add(&firsts, key, i);
        add_rival(&sets[set_of[i]], &results[i]);
        free(key);
    }
    double *ratios = allocate(count, sizeof *ratios);
    for (size_t i = 0; i < count; i++)
        ratios[i] = sets[set_of[i]].count > 1 ? ratio_among(&sets[set_of[i]], &results[i]) : NAN;

    for (size_t i = 0; i < count; i++)
        free(sets[i].bests);
    lookup_free(&firsts);
    free(set_of);
    free(sets);
    return ratios;
}
