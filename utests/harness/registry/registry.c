#include "registry.h"

#include "axes.h"
#include "params.h"
#include "quick_set.h"
#include "text.h"
#include "utests/api/fuzz.h"
#include "utests/api/measure.h"

#include <stdlib.h>
#include <string.h>

/* A list for each runner: a program of the user's own looks at both before it chooses. */
static struct registered_case *lists[2], *cases, *declaring;
static size_t case_count, unlisted_count;
static enum ocl_runner open_runner;
static struct file_notes {
    struct file_note {
        const char *file, *text;
    } * notes;
    size_t count;
} clauses, covers;

void ocl_register_case(const struct ocl_case *declared)
{
    for (size_t i = 0; i < COUNT(lists); i++) {
        lists[i] = grow(lists[i], case_count, sizeof *lists[i]);
        lists[i][case_count] = (struct registered_case){.declared = *declared};
    }
    case_count++;
}

void ocl_register_unlisted_case(const struct ocl_case *declared)
{
    ocl_register_case(declared);
    for (size_t i = 0; i < COUNT(lists); i++)
        lists[i][case_count - 1].unlisted = true;
    unlisted_count++;
}

void registry_forget_cases(void)
{
    for (size_t i = 0; i < COUNT(lists); i++) {
        free(lists[i]);
        lists[i] = NULL;
    }
    case_count = unlisted_count = 0;
    quick_set_forget();
}

const char *registry_declaring(void)
{
    return declaring->declared.name;
}

static int by_name(const void *a, const void *b)
{
    const struct registered_case *first = a, *second = b;
    return first->unlisted != second->unlisted
               ? first->unlisted - second->unlisted
               : strcmp(first->declared.name, second->declared.name);
}

void registry_open(enum ocl_runner runner)
{
    open_runner = runner;
    cases = lists[runner];
    if (case_count)
        qsort(cases, case_count, sizeof *cases, by_name);
    for (size_t i = 1; i < case_count; i++)
        if (by_name(&cases[i - 1], &cases[i]) == 0)
            die("two cases are named %s; rename one", cases[i].declared.name);
}

enum ocl_runner registry_runner(void)
{
    return open_runner;
}

bool ocl_is_benchmark(void)
{
    return open_runner == OCL_BENCHMARK_RUN;
}

size_t registry_count(void)
{
    return case_count;
}

size_t registry_listed_count(void)
{
    return case_count - unlisted_count;
}

void ocl_add_variant(enum ocl_runner runner, const struct ocl_variant *variant)
{
    if (!declaring)
        die("a variant must be declared in the block that follows OCL_CASE");
    if (runner != open_runner)
        return;
    const char *owner = declaring->declared.name;
    char *name = axes_name(variant->name);
    if (name && (!*name || name[strspn(name, NAME_CHARACTERS "{}")]))
        die("%s: the variant name '%s' may hold only letters, digits, '_' and '-'", owner, name);

    struct ocl_variant kept = *variant;
    kept.name = name ? text_format("%s/%s", owner, name) : owner;
    free(name);
    kept.covers = text_copy(variant->covers);
    kept.coordinates = variant->coordinates ? variant->coordinates : axes_coordinates();
    kept.params = variant->params ? params_normalise(variant->params, kept.name) : "";
    kept.run = variant->run ? variant->run : declaring->declared.run;
    APPEND(declaring->variants, declaring->variant_count, kept);
}

static const char seed_place[] = "{seed}";

void ocl_fuzzable(const char *name, unsigned share)
{
    if (!declaring || !text_ends_with(name, seed_place) || !share)
        die("ocl_fuzzable belongs in the block that follows OCL_CASE, and takes a name that ends "
            "in {seed} and a share above 0");
    char *stem = text_format("%s/%.*s", declaring->declared.name,
                             (int)(strlen(name) - strlen(seed_place)), name);
    APPEND(declaring->generators, declaring->generator_count, (struct generator){stem, share});
}

const struct generator *registry_generator(size_t index, const struct ocl_variant *variant)
{
    for (size_t i = 0; i < cases[index].generator_count; i++) {
        const struct generator *generator = &cases[index].generators[i];
        if (text_equal(text_without_prefix(variant->name, generator->stem), seed_place))
            return generator;
    }
    return NULL;
}

const struct registered_case *registry_case(size_t index)
{
    struct registered_case *found = &cases[index];
    if (!found->variants_known) {
        found->variants_known = true;
        struct registered_case *outer = declaring;
        declaring = found;
        found->declared.declare_variants();
        declaring = outer;
    }
    return found;
}

const struct ocl_variant *ocl_declared_variants(const char *case_name, size_t *count)
{
    for (size_t i = 0; i < case_count; i++)
        if (text_equal(cases[i].declared.name, case_name) && registry_case(i)->variant_count) {
            *count = cases[i].variant_count;
            return cases[i].variants;
        }
    die("this runner has no variants of a case named %s to reuse", case_name);
}

char *registry_area(size_t index)
{
    static const char parent[] = "cases/";
    const char *area = NULL;
    for (const char *rest = cases[index].declared.file; rest && (rest = strstr(rest, parent));)
        area = rest += strlen(parent);
    return area && strchr(area, '/') ? text_format("%.*s", (int)strcspn(area, "/"), area) : NULL;
}

void ocl_register_clause(const char *file, const char *titles)
{
    APPEND(clauses.notes, clauses.count, (struct file_note){file, titles});
}

void ocl_register_covers(const char *file, const char *words)
{
    APPEND(covers.notes, covers.count, (struct file_note){file, words});
}

static const char *note_in_file_of(size_t index, const struct file_notes *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (text_equal(list->notes[i].file, cases[index].declared.file))
            return list->notes[i].text;
    return NULL;
}

const char *registry_clause(size_t index)
{
    return note_in_file_of(index, &clauses);
}

const char *registry_covers(size_t index)
{
    return note_in_file_of(index, &covers);
}
