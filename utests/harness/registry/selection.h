/* Choosing variants by name. */
#ifndef CLAFOUTIS_REGISTRY_SELECTION_H
#define CLAFOUTIS_REGISTRY_SELECTION_H

#include "registry.h"
#include "words.h"

enum selection_scope {
    SCOPE_USUAL, /* the default set, and the rest of any case that is named */
    SCOPE_DEFAULT_SET,
    SCOPE_ALL,
    SCOPE_KNOWN_ISSUES
};

struct selection_request {
    struct words include, exclude; /* cases, variants or globs */
    const char *params;            /* from --param, in normal form */
    enum selection_scope scope;
    bool quick; /* of what each name means, only the part in the quick set, if it has one */
};

/* A variant as the command line has sized it. */
struct variant {
    size_t case_index, variant_index;
    const struct ocl_variant *declared;
    char *name, *params;
    bool named_exactly;
    bool is_generated; /* its name holds a seed that its case did not declare */
};

struct selection {
    struct variant *variants;
    size_t count;
    size_t left_out;  /* slow or known-issue variants that -a would add */
    size_t not_quick; /* variants that the same request would add without `quick` */
};

/* Dies, with the nearest names, if a name matches nothing. */
struct selection selection_make(const struct selection_request *request);
/* The variant of this name, with its declared parameters. False if there is none. */
bool selection_find(const char *name, struct variant *variant);
void variant_free(struct variant *variant);
/* Whether the pattern's first name is of a case that has variants. */
bool selection_knows_case(const char *pattern);

#endif
