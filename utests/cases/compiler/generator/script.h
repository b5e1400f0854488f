/* A generated kernel, held as a list of indented lines that is cheap to copy and edit. */
#ifndef CLAFOUTIS_GENERATOR_SCRIPT_H
#define CLAFOUTIS_GENERATOR_SCRIPT_H

#include "utests/utest_helper.h"

enum { MAX_LINES = 40, MAX_DEPTH = 3, MAX_ITEMS = 64, MAX_GROUPS = 3, PRIVATE_LENGTH = 4 };

/* The index patterns, which also serve as values, bounds and conditions. Each is printed for the
 * device and compiled into the model, and is below N, the group's size. K is the term's number,
 * also below N; C is the innermost loop's counter, and in[K] holds K. */
#define TERMS(X)                                                                                   \
    X(OWN, l)                                                                                      \
    X(LITERAL, K)                                                                                  \
    X(LOADED, in[K])                                                                               \
    X(GROUP, group)                                                                                \
    X(COUNTER, C)                                                                                  \
    X(RESIDUE, l % 3)                                                                              \
    X(HALVED, l / 2)                                                                               \
    X(MIRRORED, N - 1 - l)                                                                         \
    X(ROTATED, (l + K) % N)                                                                        \
    X(ROTATED_BY_LOAD, (l + in[K]) % N)                                                            \
    X(SLIDING, (l + C) % N)                                                                        \
    X(PAIRED, (l ^ K) % N)                                                                         \
    X(STRIDED, (l * K) % N)                                                                        \
    X(COMPUTED, a % N)

#define COMPARISONS(X) X(BELOW, <) X(AT_MOST, <=) X(ABOVE, >) X(EQUAL, ==) X(UNEQUAL, !=)

#define AS_ENUMERATOR(name, text) name,
enum term { TERMS(AS_ENUMERATOR) TERM_COUNT };
enum comparison { COMPARISONS(AS_ENUMERATOR) COMPARISON_COUNT };

enum storage { BARE_TERM, VARIABLE_A, VARIABLE_B, PRIVATE_P, LOCAL_S, LOCAL_T, GLOBAL_OUT };

/* A variable, the element of an array at a term, or the term itself. */
struct operand {
    enum storage storage;
    enum term term;
    cl_uint number;
};

enum line_kind { ASSIGN, MIX, ATOMIC_ADD, BARRIER, BREAK, CONTINUE, RETURN, IF, ELSE, FOR };
enum { LOCAL_FENCE = 1, GLOBAL_FENCE = 2 };

/* A FOR counts up from 0 while its counter compares true with `right`. */
struct line {
    enum line_kind kind;
    int depth;
    struct operand left, right;
    enum comparison comparison;
    int fences;
};

struct script {
    uint64_t seed;
    size_t shape[3], groups;
    const char *id_type; /* of l, the work-item's place in its group */
    int count;
    struct line lines[MAX_LINES];
};

static inline bool opens_block(const struct line *line)
{
    return line->kind == IF || line->kind == ELSE || line->kind == FOR;
}

static inline bool is_jump(const struct line *line)
{
    return line->kind == BREAK || line->kind == CONTINUE || line->kind == RETURN;
}

size_t script_group_size(const struct script *script);
cl_uint script_dimensions(const struct script *script);
bool script_uses(const struct script *script, enum storage storage);
/* The index after line `at` and the block that it opens. */
int script_block_end(const struct script *script, int at);
/* How many loops enclose line `at`. */
int script_loop_depth(const struct script *script, int at);
/* Whether it reads as OpenCL C: no stray `else` or `break`, and no empty block. */
bool script_is_well_formed(const struct script *script);

void script_insert(struct script *script, int at, struct line line);
/* The block that the line opened takes its place. */
void script_remove(struct script *script, int at);

#endif
