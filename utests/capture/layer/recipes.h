/* How each of the program's OpenCL programs was built. A build is on disk while it runs. */
#ifndef CLAFOUTIS_LAYER_RECIPES_H
#define CLAFOUTIS_LAYER_RECIPES_H

#include "draft.h"
#include "words.h"

/* It never changes, and lasts as long as the process. */
struct recipe {
    char *lines; /* of a case */
    struct recipe_file {
        char *name;
        struct bytes contents;
    } * files;
    size_t file_count;
    struct words extensions; /* that its sources name */
    const char *why_not;     /* it can be saved, or NULL */
};

void recipes_enter(const struct call *call);
void recipes_leave(const struct call *call, uint64_t result, cl_int status);
const struct recipe *recipe_of(cl_program built);
void recipe_add_files(const struct recipe *recipe, struct draft *draft);

#endif
