#include "generated.h"

#include "names.h"
#include "params.h"
#include "text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct variant generated_variant(const struct variant *sibling, uint64_t seed,
                                 const struct parts *kept)
{
    const struct generator *generator = registry_generator(sibling->case_index, sibling->declared);
    char *setting = text_format("seed=%" PRIu64, seed), *ending = kept ? parts_to_text(kept) : NULL;
    struct variant variant = *sibling;
    variant.name = text_format("%s%" PRIu64 "%s", generator->stem, seed, ending ? ending : "");
    variant.params = params_override(sibling->declared->params, setting);
    variant.is_generated = true;
    free(setting);
    free(ending);
    return variant;
}

/* `text` is what follows the stem of the generator's names. */
static bool read_variant(const struct variant *sibling, const char *text, struct variant *variant)
{
    char *ending;
    const uint64_t seed = strtoull(text, &ending, 10);
    struct parts kept = {0};
    if (!isdigit((unsigned char)*text) || *text == '0' || seed > LARGEST_PARAM ||
        (*ending && !parts_from_text(ending, &kept)))
        return false;
    *variant = generated_variant(sibling, seed, *ending ? &kept : NULL);
    parts_free(&kept);
    return true;
}

static bool find_in_case(size_t index, const char *key, struct variant *variant)
{
    const struct registered_case *registered = registry_case(index);
    bool found = false;
    for (size_t i = 0; registered->generator_count && i < registered->variant_count && !found;
         i++) {
        const struct variant sibling = {index, i, .declared = &registered->variants[i]};
        const struct generator *generator = registry_generator(index, sibling.declared);
        char *stem = generator ? name_key(generator->stem) : NULL;
        found = stem && text_starts_with(key, stem) &&
                read_variant(&sibling, key + strlen(stem), variant);
        free(stem);
    }
    return found;
}

bool generated_find(const char *name, struct variant *variant)
{
    char *key = name_key(name);
    bool found = false;
    for (size_t i = 0; i < registry_listed_count() && !found; i++)
        found = find_in_case(i, key, variant);
    free(key);
    return found;
}

struct variant variant_copy(const struct variant *variant)
{
    struct variant copy = *variant;
    copy.name = text_copy(variant->name);
    copy.params = text_copy(variant->params);
    return copy;
}

const struct variant *generated_keep(const struct variant *variant)
{
    struct variant *kept = allocate(1, sizeof *kept);
    *kept = variant_copy(variant);
    return kept;
}
