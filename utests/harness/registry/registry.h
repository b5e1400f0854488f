/* The cases linked into this program, and their variants for one runner. */
#ifndef CLAFOUTIS_REGISTRY_REGISTRY_H
#define CLAFOUTIS_REGISTRY_REGISTRY_H

#include "utests/api/case.h"

/* What ocl_fuzzable has declared. */
struct generator {
    char *stem; /* of its variants' names, which the seed follows: "compiler_generated/real_" */
    unsigned share;
};

struct registered_case {
    struct ocl_case declared;
    struct ocl_variant *variants; /* `name` is whole, and may hold "{n}": "vector_add/{n}" */
    size_t variant_count;
    struct generator *generators;
    size_t generator_count;
    bool variants_known;
    bool unlisted; /* it serves only as a ceiling */
};

/* In place of ocl_register_case, for the ceilings that are linked into a user's runner. */
void ocl_register_unlisted_case(const struct ocl_case *declared);

/* Before any has declared its variants. */
void registry_forget_cases(void);
/* The name of the case whose variants are being declared. */
const char *registry_declaring(void);

/* Sorts the cases by name, the unlisted last, so that an index means the same in every process. */
void registry_open(enum ocl_runner runner);
enum ocl_runner registry_runner(void);
size_t registry_count(void);
size_t registry_listed_count(void);
/* A case declares its variants when it is first asked for. */
const struct registered_case *registry_case(size_t index);
/* The generator that a variant of that case belongs to, or NULL. */
const struct generator *registry_generator(size_t index, const struct ocl_variant *variant);
/* The folder under cases/ that holds the case's file, to be freed; NULL if there is none. */
char *registry_area(size_t index);
/* What OCL_CLAUSE says in the case's file, or NULL. */
const char *registry_clause(size_t index);
/* What OCL_COVERS says there, or NULL. */
const char *registry_covers(size_t index);

#endif
