#include "selection.h"

#include "params.h"
#include "text.h"

#include <fnmatch.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum match { MATCH_NONE, MATCH_GLOB, MATCH_CASE, MATCH_EXACT };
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

static const char *without_prefix(const char *name)
{
    static const char optional[] = "benchmark_";
    return text_starts_with(name, optional) ? name + strlen(optional) : name;
}

static bool is_glob(const char *pattern)
{
    return strpbrk(pattern, "*?[") != NULL;
}

static bool name_matches(const char *pattern, const char *name)
{
    pattern = without_prefix(pattern);
    name = without_prefix(name);
    if (is_glob(pattern))
        return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
    /* A phase, "case/variant.upload", selects the variant that measures it. */
    const size_t length = strcspn(pattern, ".");
    return strncasecmp(pattern, name, length) == 0 && !name[length];
}

static enum match match(const char *pattern, const struct candidate *candidate)
{
    if (name_matches(pattern, candidate->choice.name) ||
        name_matches(pattern, candidate->declared_name))
        return is_glob(pattern) ? MATCH_GLOB : MATCH_EXACT;
    if (name_matches(pattern, candidate->case_name))
        return is_glob(pattern) ? MATCH_GLOB : MATCH_CASE;
    return MATCH_NONE;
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

static void include(const char *pattern, enum selection_scope scope, struct candidates *all)
{
    size_t matched = 0, matched_in_scope = 0;
    for (size_t i = 0; i < all->count; i++)
        if (match(pattern, &all->items[i]) != MATCH_NONE) {
            matched++;
            matched_in_scope += in_scope(all->items[i].choice.variant, scope);
        }
    if (!matched)
        die_unmatched(pattern, all);

    for (size_t i = 0; i < all->count; i++) {
        struct candidate *candidate = &all->items[i];
        const enum match kind = match(pattern, candidate);
        if (kind == MATCH_NONE)
            continue;
        const bool asked_for = kind != MATCH_GLOB || !matched_in_scope;
        candidate->matched = true;
        candidate->wanted |=
            in_scope(candidate->choice.variant, scope) || (scope == SCOPE_USUAL && asked_for);
        candidate->choice.named_exactly |= kind == MATCH_EXACT;
    }
}

static void exclude(const char *pattern, struct candidates *all)
{
    bool matched = false;
    for (size_t i = 0; i < all->count; i++)
        if (match(pattern, &all->items[i]) != MATCH_NONE) {
            matched = true;
            all->items[i].wanted = all->items[i].matched = false;
        }
    if (!matched)
        die_unmatched(pattern, all);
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

struct selection selection_make(const struct selection_request *request)
{
    struct candidates all = list_candidates(request->params);
    for (size_t i = 0; !request->include.count && i < all.count; i++) {
        all.items[i].matched = true;
        all.items[i].wanted = in_scope(all.items[i].choice.variant, request->scope);
    }
    for (size_t i = 0; i < request->include.count; i++)
        include(request->include.items[i], request->scope, &all);
    for (size_t i = 0; i < request->exclude.count; i++)
        exclude(request->exclude.items[i], &all);

    struct selection selection = {0};
    void *seen = NULL;
    for (size_t i = 0; i < all.count; i++) {
        struct candidate *candidate = &all.items[i];
        selection.left_out += candidate->matched && !candidate->wanted;
        /* --param can turn the sizes of one method into the same variant. */
        if (candidate->wanted && (!*request->params || is_new_name(candidate->choice.name, &seen)))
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
    char *name = text_format("%.*s", (int)strcspn(pattern, "/,"), pattern);
    bool known = false;
    for (size_t i = 0; i < registry_count() && !known; i++)
        known =
            name_matches(name, registry_case(i)->declared.name) && registry_case(i)->variant_count;
    free(name);
    return known;
}
