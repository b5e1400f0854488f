#include "selection.h"

#include "params.h"
#include "text.h"

#include <fnmatch.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum match { MATCH_GLOB, MATCH_CASE, MATCH_EXACT };
enum { SUGGESTIONS = 3 };

struct candidate {
    struct choice choice;
    const char *case_name;
    char *declared_name; /* before --param */
    bool wanted, matched;
};

struct candidates {
    struct candidate *items;
    size_t count;
};

typedef void apply_match(struct candidate *candidate, enum match match, enum selection_scope scope);

static const char *without_prefix(const char *name)
{
    return text_without_prefix(name, "benchmark_");
}

static bool is_glob(const char *pattern)
{
    return strpbrk(pattern, "*?[") != NULL;
}

static bool name_matches(const char *pattern, const char *name)
{
    return fnmatch(without_prefix(pattern), without_prefix(name), FNM_CASEFOLD) == 0;
}

/* A phase, "case/variant.upload", stands for the variant that measures it. */
static int by_literal_name(const void *a, const void *b)
{
    const char *x = without_prefix(a), *y = without_prefix(b);
    const size_t x_length = strcspn(x, "."), y_length = strcspn(y, ".");
    if (x_length != y_length)
        return x_length < y_length ? -1 : 1;
    return strncasecmp(x, y, x_length);
}

static struct choice make_choice(size_t case_index, size_t variant_index, const char *overrides)
{
    const struct ocl_variant *variant = &registry_case(case_index)->variants[variant_index];
    char *params = params_override(variant->params, overrides);
    return (struct choice){.case_index = case_index,
                           .variant_index = variant_index,
                           .variant = variant,
                           .name = params_expand(variant->name, params, variant->params),
                           .params = params};
}

static void free_choice(struct choice *choice)
{
    free(choice->name);
    free(choice->params);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void keep_name(void *name)
{
    (void)name;
}

static bool is_new_name(const char *name, void **seen)
{
    return *(const char **)tsearch(name, seen, by_text) == name;
}

static struct candidates list_candidates(const char *overrides)
{
    struct candidates all = {0};
    for (size_t i = 0; i < registry_count(); i++) {
        const struct registered_case *registered = registry_case(i);
        void *seen = NULL;
        for (size_t j = 0; j < registered->variant_count; j++) {
            const struct ocl_variant *variant = &registered->variants[j];
            const struct candidate candidate = {
                .choice = make_choice(i, j, overrides),
                .case_name = registered->declared.name,
                .declared_name = params_expand(variant->name, variant->params, variant->params)};
            if (!is_new_name(candidate.declared_name, &seen))
                die("two variants are named %s; rename one", candidate.declared_name);
            APPEND(all.items, all.count, candidate);
        }
        tdestroy(seen, keep_name);
    }
    return all;
}

static _Noreturn void die_unmatched(const char *pattern, const struct candidates *all)
{
    struct {
        const char *name;
        size_t distance;
    } nearest[SUGGESTIONS + 1] = {0};
    char *typed = text_format("%.200s", without_prefix(pattern));
    const char *previous = "";
    for (size_t i = 0; i < all->count; i++) {
        const struct candidate *candidate = &all->items[i];
        const char *name = strchr(typed, '/') ? candidate->declared_name : candidate->case_name;
        if (name == previous)
            continue;
        previous = name;
        const size_t distance = strcasestr(name, typed) ? 1 : text_distance(typed, name);
        size_t at = SUGGESTIONS;
        for (; at && (!nearest[at - 1].name || distance < nearest[at - 1].distance); at--)
            nearest[at] = nearest[at - 1];
        nearest[at].name = name;
        nearest[at].distance = distance;
    }
    char *names = NULL;
    for (size_t i = 0; i < SUGGESTIONS && nearest[i].name; i++)
        text_append(&names, "%s%s", i ? ", " : "", nearest[i].name);
    die("nothing matches '%s'. The nearest names: %s. -la lists them all", pattern,
        names ? names : "none");
}

static bool in_scope(const struct ocl_variant *variant, enum selection_scope scope)
{
    if (scope == SCOPE_KNOWN_ISSUES)
        return variant->known_issue;
    return scope == SCOPE_ALL || !(variant->slow || variant->known_issue);
}

static void apply_glob(const char *glob, struct candidates *all, enum selection_scope scope,
                       apply_match *apply)
{
    bool *matches = allocate(all->count, sizeof *matches), any = false, any_in_scope = false;
    for (size_t i = 0; i < all->count; i++) {
        const struct candidate *candidate = &all->items[i];
        matches[i] = name_matches(glob, candidate->choice.name) ||
                     name_matches(glob, candidate->declared_name) ||
                     name_matches(glob, candidate->case_name);
        any |= matches[i];
        any_in_scope |= matches[i] && in_scope(candidate->choice.variant, scope);
    }
    /* A glob that only slow variants match can only mean those. */
    for (size_t i = 0; i < all->count; i++)
        if (matches[i])
            apply(&all->items[i], any_in_scope ? MATCH_GLOB : MATCH_CASE, scope);
    free(matches);
    if (!any)
        die_unmatched(glob, all);
}

/* Plain names are looked up in a tree, because a script may give thousands. */
static void apply_patterns(const struct words *patterns, struct candidates *all,
                           enum selection_scope scope, apply_match *apply)
{
    void *literals = NULL, *matched = NULL;
    for (size_t i = 0; i < patterns->count; i++)
        if (is_glob(patterns->items[i]))
            apply_glob(patterns->items[i], all, scope, apply);
        else
            tsearch(patterns->items[i], &literals, by_literal_name);
    for (struct candidate *each = all->items; literals && each < all->items + all->count; each++) {
        const char *const names[] = {each->choice.name, each->declared_name, each->case_name};
        for (size_t i = 0; i < COUNT(names); i++)
            if (tfind(names[i], &literals, by_literal_name)) {
                tsearch(names[i], &matched, by_literal_name);
                apply(each, names[i] == each->case_name ? MATCH_CASE : MATCH_EXACT, scope);
            }
    }
    for (size_t i = 0; i < patterns->count; i++)
        if (!is_glob(patterns->items[i]) && !tfind(patterns->items[i], &matched, by_literal_name))
            die_unmatched(patterns->items[i], all);
    tdestroy(literals, keep_name);
    tdestroy(matched, keep_name);
}

static void include(struct candidate *candidate, enum match match, enum selection_scope scope)
{
    candidate->matched = true;
    candidate->wanted |=
        in_scope(candidate->choice.variant, scope) || (scope == SCOPE_USUAL && match != MATCH_GLOB);
    candidate->choice.named_exactly |= match == MATCH_EXACT;
}

static void exclude(struct candidate *candidate, enum match match, enum selection_scope scope)
{
    (void)match, (void)scope;
    candidate->wanted = candidate->matched = false;
}

static void check_params_used(const char *overrides, const struct selection *selection)
{
    for (struct param param; params_next(&overrides, &param);) {
        const char *example = "";
        bool used = false;
        for (size_t i = 0; i < selection->count; i++) {
            const char *params = selection->choices[i].variant->params;
            used |= params_find(params, param.name) != 0;
            example = *example ? example : params;
        }
        if (!used)
            die("--param: no selected case has a parameter '%s'; %s%s", param.name,
                *example ? "they take, for example, " : "they take none", example);
    }
}

/* --param can turn several sizes of one method into one variant. The nearest size stands for it,
 * because what else it declares, such as its ceiling, fits best. */
static void keep_nearer_size(struct selection *selection, struct choice *twin)
{
    for (size_t i = 0; i < selection->count; i++) {
        struct choice *kept = &selection->choices[i];
        if (strcmp(kept->name, twin->name) != 0)
            continue;
        if (params_distance(twin->params, twin->variant->params) <
            params_distance(kept->params, kept->variant->params)) {
            kept->variant = twin->variant;
            kept->variant_index = twin->variant_index;
        }
        kept->named_exactly |= twin->named_exactly;
    }
}

struct selection selection_make(const struct selection_request *request)
{
    struct candidates all = list_candidates(request->params);
    for (size_t i = 0; !request->include.count && i < all.count; i++)
        include(&all.items[i], MATCH_GLOB, request->scope);
    apply_patterns(&request->include, &all, request->scope, include);
    apply_patterns(&request->exclude, &all, request->scope, exclude);

    struct selection selection = {0};
    void *seen = NULL;
    for (size_t i = 0; i < all.count; i++) {
        struct candidate *candidate = &all.items[i];
        selection.left_out += candidate->matched && !candidate->wanted;
        const bool is_twin =
            candidate->wanted && *request->params && !is_new_name(candidate->choice.name, &seen);
        if (is_twin)
            keep_nearer_size(&selection, &candidate->choice);
        if (candidate->wanted && !is_twin)
            APPEND(selection.choices, selection.count, candidate->choice);
        else
            free_choice(&candidate->choice);
        free(candidate->declared_name);
    }
    tdestroy(seen, keep_name);
    free(all.items);
    check_params_used(request->params, &selection);
    return selection;
}

bool selection_find(const char *name, struct choice *choice)
{
    for (size_t i = 0; i < registry_count(); i++) {
        const struct registered_case *registered = registry_case(i);
        if (!text_starts_with(name, registered->declared.name))
            continue;
        for (size_t j = 0; j < registered->variant_count; j++) {
            struct choice candidate = make_choice(i, j, "");
            if (strcmp(candidate.name, name) == 0) {
                *choice = candidate;
                return true;
            }
            free_choice(&candidate);
        }
    }
    return false;
}

bool selection_knows_case(const char *pattern)
{
    char *name = text_format("%.*s", (int)strcspn(pattern, "/,."), pattern);
    bool known = false;
    for (size_t i = 0; i < registry_count() && !known; i++)
        known =
            name_matches(name, registry_case(i)->declared.name) && registry_case(i)->variant_count;
    free(name);
    return known;
}
