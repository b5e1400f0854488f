#include "selection.h"

#include "generated.h"
#include "lookup.h"
#include "names.h"
#include "params.h"
#include "quick_set.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum match { MATCH_GLOB, MATCH_CASE, MATCH_EXACT };
enum { SUGGESTIONS = 3 };

struct candidate {
    struct variant variant;
    const char *case_name;
    char *declared_name;           /* before --param */
    bool is_quick, case_has_quick; /* both false unless the request is for the quick set */
    bool wanted, matched;
    bool spared; /* a name means it, but has other variants in the quick set */
};

struct candidates {
    struct candidate *items;
    size_t count;
};

/* `only_quick` says that the same name matches a variant of the quick set. */
typedef void apply_match(struct candidate *candidate, enum match match, enum selection_scope scope,
                         bool only_quick);

static struct variant make_variant(size_t case_index, size_t variant_index, const char *overrides)
{
    const struct ocl_variant *declared = &registry_case(case_index)->variants[variant_index];
    char *params = params_override(declared->params, overrides);
    return (struct variant){.case_index = case_index,
                            .variant_index = variant_index,
                            .declared = declared,
                            .name = params_expand(declared->name, params, declared->params),
                            .params = params};
}

void variant_free(struct variant *variant)
{
    free(variant->name);
    free(variant->params);
}

static struct candidates list_candidates(const char *overrides)
{
    struct candidates all = {0};
    for (size_t i = 0; i < registry_listed_count(); i++) {
        const struct registered_case *registered = registry_case(i);
        struct lookup seen = {0};
        for (size_t j = 0; j < registered->variant_count; j++) {
            const struct ocl_variant *declared = &registered->variants[j];
            const struct candidate candidate = {
                .variant = make_variant(i, j, overrides),
                .case_name = registered->declared.name,
                .declared_name = params_expand(declared->name, declared->params, declared->params)};
            if (lookup_add(&seen, candidate.declared_name, j) != j)
                die("two variants are named %s; rename one", candidate.declared_name);
            APPEND(all.items, all.count, candidate);
        }
        lookup_free(&seen);
    }
    return all;
}

/* A generator has a variant for every seed, so only those that are named can be listed. */
static void add_generated(struct candidates *all, const struct words *names)
{
    for (size_t i = 0; i < names->count; i++) {
        struct variant variant;
        if (!generated_find(names->items[i], &variant))
            continue;
        bool is_listed = false;
        for (size_t j = 0; j < all->count && !is_listed; j++)
            is_listed = text_equal(all->items[j].declared_name, variant.name);
        if (is_listed)
            variant_free(&variant);
        else
            APPEND(all->items, all->count,
                   (struct candidate){variant, registry_case(variant.case_index)->declared.name,
                                      .declared_name = text_copy(variant.name)});
    }
}

static _Noreturn void die_unmatched(const char *pattern, const struct candidates *all)
{
    struct {
        const char *name;
        size_t distance;
    } nearest[SUGGESTIONS + 1] = {0};
    char *typed = name_key(pattern);
    typed[strnlen(typed, 200)] = '\0';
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

static bool in_scope(const struct ocl_variant *declared, enum selection_scope scope)
{
    if (scope == SCOPE_KNOWN_ISSUES)
        return declared->known_issue;
    return scope == SCOPE_ALL || !(declared->slow || declared->known_issue);
}

static void mark_quick_set(struct candidates *all)
{
    struct words names = {0};
    for (size_t i = 0; i < all->count; i++)
        if (in_scope(all->items[i].variant.declared, SCOPE_DEFAULT_SET))
            APPEND(names.items, names.count, all->items[i].declared_name);
    bool *members = quick_set_members(&names), *member = members;
    bool *case_has_quick = allocate(registry_count(), sizeof *case_has_quick);
    for (struct candidate *each = all->items; each < all->items + all->count; each++) {
        each->is_quick = in_scope(each->variant.declared, SCOPE_DEFAULT_SET) && *member++;
        case_has_quick[each->variant.case_index] |= each->is_quick;
    }
    for (struct candidate *each = all->items; each < all->items + all->count; each++)
        each->case_has_quick = case_has_quick[each->variant.case_index];
    free(case_has_quick);
    free(members);
    free(names.items);
}

static void apply_glob(const char *glob, struct candidates *all, enum selection_scope scope,
                       apply_match *apply)
{
    bool *matches = allocate(all->count, sizeof *matches), any = false, any_in_scope = false;
    bool any_quick = false;
    for (size_t i = 0; i < all->count; i++) {
        const struct candidate *candidate = &all->items[i];
        matches[i] = name_matches(glob, candidate->variant.name) ||
                     name_matches(glob, candidate->declared_name) ||
                     name_matches(glob, candidate->case_name);
        any |= matches[i];
        any_in_scope |= matches[i] && in_scope(candidate->variant.declared, scope);
        any_quick |= matches[i] && candidate->is_quick;
    }
    /* A glob that only slow variants match can only mean those. */
    for (size_t i = 0; i < all->count; i++)
        if (matches[i])
            apply(&all->items[i], any_in_scope ? MATCH_GLOB : MATCH_CASE, scope, any_quick);
    free(matches);
    if (!any)
        die_unmatched(glob, all);
}

/* Plain names are looked up, because a script may give thousands. */
static void apply_patterns(const struct words *patterns, struct candidates *all,
                           enum selection_scope scope, apply_match *apply)
{
    struct lookup plain = {0};
    bool *unmatched = allocate(patterns->count, sizeof *unmatched);
    for (size_t i = 0; i < patterns->count; i++) {
        char *key = name_key(patterns->items[i]);
        if (name_is_glob(patterns->items[i]))
            apply_glob(patterns->items[i], all, scope, apply);
        else
            unmatched[lookup_add(&plain, key, i)] = true;
        free(key);
    }
    for (struct candidate *each = all->items; plain.tree && each < all->items + all->count;
         each++) {
        const char *const names[] = {each->variant.name, each->declared_name, each->case_name};
        for (size_t i = 0; i < COUNT(names); i++) {
            char *key = name_key(names[i]);
            const size_t pattern = lookup_find(&plain, key);
            free(key);
            if (pattern == LOOKUP_ABSENT)
                continue;
            unmatched[pattern] = false;
            const bool is_case = names[i] == each->case_name;
            apply(each, is_case ? MATCH_CASE : MATCH_EXACT, scope, is_case && each->case_has_quick);
        }
    }
    for (size_t i = 0; i < patterns->count; i++)
        if (unmatched[i])
            die_unmatched(patterns->items[i], all);
    free(unmatched);
    lookup_free(&plain);
}

static void include(struct candidate *candidate, enum match match, enum selection_scope scope,
                    bool only_quick)
{
    const bool is_meant = in_scope(candidate->variant.declared, scope) ||
                          (scope == SCOPE_USUAL && match != MATCH_GLOB);
    candidate->matched = true;
    if (only_quick && !candidate->is_quick)
        candidate->spared |= is_meant;
    else
        candidate->wanted |= is_meant;
    candidate->variant.named_exactly |= match == MATCH_EXACT;
}

static void exclude(struct candidate *candidate, enum match match, enum selection_scope scope,
                    bool only_quick)
{
    (void)match, (void)scope, (void)only_quick;
    candidate->wanted = candidate->matched = candidate->spared = false;
}

static void check_params_used(const char *overrides, const struct selection *selection)
{
    for (struct param param; params_next(&overrides, &param);) {
        const char *example = "";
        bool used = false;
        for (size_t i = 0; i < selection->count; i++) {
            const char *params = selection->variants[i].declared->params;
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
static void keep_nearer_size(struct selection *selection, struct variant *twin)
{
    for (size_t i = 0; i < selection->count; i++) {
        struct variant *kept = &selection->variants[i];
        if (strcmp(kept->name, twin->name) != 0)
            continue;
        if (params_distance(twin->params, twin->declared->params) <
            params_distance(kept->params, kept->declared->params)) {
            kept->declared = twin->declared;
            kept->variant_index = twin->variant_index;
        }
        kept->named_exactly |= twin->named_exactly;
    }
}

struct selection selection_make(const struct selection_request *request)
{
    struct candidates all = list_candidates(request->params);
    if (request->quick)
        mark_quick_set(&all);
    add_generated(&all, &request->include);
    for (size_t i = 0; !request->include.count && i < all.count; i++)
        include(&all.items[i], MATCH_GLOB, request->scope, request->quick);
    apply_patterns(&request->include, &all, request->scope, include);
    apply_patterns(&request->exclude, &all, request->scope, exclude);

    struct selection selection = {0};
    struct lookup seen = {0};
    for (size_t i = 0; i < all.count; i++) {
        struct candidate *candidate = &all.items[i];
        selection.left_out += candidate->matched && !candidate->wanted && !candidate->spared;
        selection.not_quick += candidate->spared && !candidate->wanted;
        const bool is_twin = candidate->wanted && *request->params &&
                             lookup_add(&seen, candidate->variant.name, i) != i;
        if (is_twin)
            keep_nearer_size(&selection, &candidate->variant);
        if (candidate->wanted && !is_twin)
            APPEND(selection.variants, selection.count, candidate->variant);
        else
            variant_free(&candidate->variant);
        free(candidate->declared_name);
    }
    lookup_free(&seen);
    free(all.items);
    check_params_used(request->params, &selection);
    return selection;
}

bool selection_find(const char *name, struct variant *variant)
{
    for (size_t i = 0; i < registry_count(); i++) {
        const struct registered_case *registered = registry_case(i);
        if (!text_starts_with(name, registered->declared.name))
            continue;
        for (size_t j = 0; j < registered->variant_count; j++) {
            struct variant candidate = make_variant(i, j, "");
            if (strcmp(candidate.name, name) == 0) {
                *variant = candidate;
                return true;
            }
            variant_free(&candidate);
        }
    }
    return false;
}

bool selection_knows_case(const char *pattern)
{
    char *name = text_format("%.*s", (int)strcspn(pattern, "/,."), pattern);
    bool known = false;
    for (size_t i = 0; i < registry_listed_count() && !known; i++)
        known =
            name_matches(name, registry_case(i)->declared.name) && registry_case(i)->variant_count;
    free(name);
    return known;
}
