/* A launch as the text and the files of a case. */
#ifndef CLAFOUTIS_LAYER_LAUNCH_TEXT_H
#define CLAFOUTIS_LAYER_LAUNCH_TEXT_H

#include "recipes.h"
#include "snapshot.h"

struct launch {
    struct launch_identity identity;
    const struct recipe *recipe;
    struct snapshot snapshot;
    char *text; /* that the draft does not have yet */
    struct words before_names;
    struct draft draft;
};

/* The lines up to the memory's. Any of the sizes but `global` may be NULL. */
void launch_text_begin(struct launch *launch, cl_command_queue to, const char *kernel_name,
                       cl_uint dimensions, const size_t *offset, const size_t *global,
                       const size_t *local);
/* Once its input has been read. False if an equal launch is saved already; else it is a draft. */
bool launch_text_add_input(struct launch *launch);
void launch_text_add_output(struct launch *launch);
void launch_free(struct launch *launch);

#endif
