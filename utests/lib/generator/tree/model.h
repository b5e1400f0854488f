/* Private to the model: the state of one group as it runs. */
#ifndef CLAFOUTIS_LIB_GENERATOR_TREE_MODEL_H
#define CLAFOUTIS_LIB_GENERATOR_TREE_MODEL_H

#include "tree.h"

enum access { READ, WRITE, UPDATE_ATOMICALLY, ACCESS_COUNT };

/* Who has touched an element of shared memory since the last barrier that fenced it. */
struct cell {
    size_t epoch;
    size_t touched[ACCESS_COUNT]; /* a work-item's place plus 1, or SIZE_MAX for several */
    bool is_written;
};

/* What a pointer holds. */
struct address {
    char *bytes;
    struct cell *cell; /* NULL where nothing can race */
};

struct model {
    struct ocl_tree *tree;
    const cl_uint *layout;
    size_t size, group;
    char *frames;
    /* For each work-item, the point at which it will go on; NULL if it runs the next statement. */
    const void **awaited;
    size_t epochs[CONSTANT + 1];
    size_t statements_run;
    bool is_changed;
    /* Found in the statement that is running. */
    int missing_fences;
    bool reads_unwritten;
};

struct value ocl_tree_evaluate(struct model *model, struct expression *expression, size_t item);
/* These two note the access. `lane` may be WHOLE_VALUE. */
struct value ocl_tree_load(struct model *model, struct expression *place, size_t item,
                           enum access access);
void ocl_tree_store(struct model *model, struct expression *place, size_t item,
                    const struct value *value, int lane, enum access access);
/* Gives a whole private variable its value, which for NULL is zeros. */
void ocl_tree_bind(struct model *model, const struct variable *variable, struct expression *value,
                   size_t item);

/* For a statement that the whole group has reached. */
void ocl_tree_run_collective(struct model *model, struct statement *statement);

#endif
