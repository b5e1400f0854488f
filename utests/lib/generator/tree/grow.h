/* Private to the growing of a tree. What is grown need only be likely to be valid, since the model
 * mends the rest. No C expression takes two random numbers, since C leaves their order open. */
#ifndef CLAFOUTIS_LIB_GENERATOR_TREE_GROW_H
#define CLAFOUTIS_LIB_GENERATOR_TREE_GROW_H

#include "tree.h"

enum { MAX_PALETTE = 3, MAX_SHAPES = 24, MAX_NESTING = 3 };
/* in[k] holds k below the first of these, as a value that the compiler cannot know. */
enum { KNOWN_INPUTS = 16, INPUT_LENGTH = 32 };

/* The kinds of real kernel that a tree may be like. */
enum style { MIXED, ARITHMETIC, ARRAY_PASSES, BRANCHING, COOPERATING, STYLE_COUNT };

struct scope;

struct grower {
    uint64_t random;
    const struct ocl_tree_limits *limits;
    struct ocl_tree *tree;
    enum style style;
    /* The makers of statements call this, and it calls them. */
    struct statement *(*grow_block)(const struct scope *scope, int count);
    /* Each tree has few types and few kinds of statement, so that those meet each other often. */
    struct value_type palette[MAX_PALETTE], index_type;
    int palette_size, weights[MAX_SHAPES];
    enum atomic atomic;
    struct variable *in, *totals, *sub_group_sums;
    int statements_left, names;
};

/* Where the next statement or expression will stand. */
struct scope {
    struct grower *grower;
    struct function *function;
    const struct scope *outer;   /* within the function */
    struct statement *construct; /* that opened it */
    struct statement *block;     /* the statements so far */
    struct variable *counter;    /* of the innermost loop that has one */
    int depth, calls;
    bool is_whole_group; /* meant to be reached by all of a group or none */
};

static inline size_t random_below(struct grower *grower, size_t bound)
{
    return ocl_random_from(&grower->random) % bound;
}

static inline bool chance(struct grower *grower, size_t percent)
{
    return random_below(grower, 100) < percent;
}
#define PICK(grower, array) (array)[random_below(grower, OCL_COUNT(array))]

static inline struct value_type palette_type(struct grower *grower)
{
    return grower->palette[random_below(grower, grower->palette_size)];
}

/* The places that may be picked. What is 0 does not matter. */
struct wanted {
    struct value_type type;
    const struct record *record; /* a whole one of these, in place of a number */
    int spaces;                  /* a bit for each */
    size_t length;               /* the least */
    bool is_writable, is_uniform, is_varying, is_addressable, is_integer;
};

/* Adds a copy to the function, with a name from `prefix` and a place in the frame. */
struct variable *ocl_tree_declare(struct grower *grower, struct function *function,
                                  const char *prefix, struct variable variable);
/* Gives it `item`, and the kernel `group` too. */
void ocl_tree_declare_ids(struct grower *grower, struct function *function);

struct expression *ocl_tree_variable(struct variable *variable, struct expression *index);
struct expression *ocl_tree_operation(enum operation operation, struct expression *first,
                                      struct expression *second);
/* As that type, by a conversion and a change of width. */
struct expression *ocl_tree_adapt(struct grower *grower, struct expression *expression,
                                  struct value_type type);
uint64_t ocl_tree_random_lane(struct grower *grower, struct value_type type);

/* An array's place is still without its index. NULL if there is none. */
struct expression *ocl_tree_pick(const struct scope *scope, struct wanted wanted);
/* The same with an index. */
struct expression *ocl_tree_place(const struct scope *scope, struct wanted wanted);
/* What the pointer may be set to, or NULL. */
struct expression *ocl_tree_address(const struct scope *scope, const struct variable *pointer);
struct expression *ocl_tree_value(const struct scope *scope, struct value_type type, int depth,
                                  bool is_uniform);
/* A small whole number that the compiler cannot know, such as an id or a size. */
struct expression *ocl_tree_small_number(const struct scope *scope, bool is_uniform);
struct expression *ocl_tree_condition(const struct scope *scope, bool is_uniform);
/* One that never holds. */
struct expression *ocl_tree_false_condition(const struct scope *scope);

static inline struct scope inside(const struct scope *scope, struct statement *construct,
                                  bool is_uniform)
{
    struct scope inner = *scope;
    inner.outer = scope;
    inner.construct = construct;
    inner.depth++;
    inner.is_whole_group &= is_uniform;
    if (construct->start)
        inner.counter = construct->start->place->variable;
    return inner;
}

static inline bool choose_uniform(const struct scope *scope, size_t percent)
{
    return scope->is_whole_group && chance(scope->grower, percent);
}

static inline struct statement **end_of(struct statement **block)
{
    while (*block)
        block = &(*block)->next;
    return block;
}

/* A list of up to that many statements. */
static inline struct statement *grow_block(const struct scope *scope, int count)
{
    return scope->grower->grow_block(scope, count);
}

/* Sets the grower's style, weights and `grow_block`. */
void ocl_tree_choose_style(struct grower *grower);
struct expression *ocl_tree_copy(const struct expression *expression);
/* What a pointer, a record or a number may be set to, or NULL. */
struct expression *ocl_tree_argument(const struct scope *scope, const struct variable *variable);
struct statement *ocl_tree_assignment(struct expression *place, struct expression *value);
/* A random value for that place; NULL for none. */
struct statement *ocl_tree_store_to(const struct scope *scope, struct expression *place);
/* A loop without a body, whose new counter goes from 0 to below `bound`. */
struct statement *ocl_tree_counting_loop(const struct scope *scope, struct expression *bound);

/* Each gives a statement of its kind, or NULL where that cannot stand. */
typedef struct statement *statement_maker(const struct scope *scope);
statement_maker ocl_tree_make_private_store, ocl_tree_make_shared_store, ocl_tree_make_repetition,
    ocl_tree_make_binding, ocl_tree_make_atomic, ocl_tree_make_barrier,
    ocl_tree_make_group_collective, ocl_tree_make_sub_group_collective, ocl_tree_make_array_loop,
    ocl_tree_make_call, ocl_tree_make_jump, ocl_tree_make_branch, ocl_tree_make_counted_loop,
    ocl_tree_make_open_loop, ocl_tree_make_selection, ocl_tree_make_skippable_block,
    ocl_tree_make_dead_branch;

#endif
