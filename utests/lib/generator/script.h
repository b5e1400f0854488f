/* Private to the generator: a script is a list of indented lines, cheap to copy and edit. */
#ifndef CLAFOUTIS_LIB_GENERATOR_SCRIPT_H
#define CLAFOUTIS_LIB_GENERATOR_SCRIPT_H

#include "utests/lib/generator.h"

enum { MAX_LINES = 40, MAX_DEPTH = 3, MAX_GROUPS = 3, PRIVATE_LENGTH = 4 };
enum { MAX_ITEMS = OCL_SCRIPT_MOST_ITEMS };

/* The index patterns, which also serve as values, bounds and conditions. Each is printed for the
 * device and compiled into the model, and is below N, the group's size. l is the work-item's place
 * in its group, K is the operand's number, C is the innermost loop's counter, and in[K] holds K. */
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

/* MIX is `left = 3 * left + right`, in which the order of stores shows. */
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

struct ocl_script {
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

size_t ocl_script_group_size(const struct ocl_script *script);
cl_uint ocl_script_dimensions(const struct ocl_script *script);
bool ocl_script_uses(const struct ocl_script *script, enum storage storage);
/* The index after line `at` and the block that it opens. */
int ocl_script_block_end(const struct ocl_script *script, int at);
/* How many loops enclose line `at`. */
int ocl_script_loop_depth(const struct ocl_script *script, int at);
/* Whether it reads as OpenCL C: no stray `else` or `break`, and no empty block. */
bool ocl_script_is_well_formed(const struct ocl_script *script);

void ocl_script_insert(struct ocl_script *script, int at, struct line line);
/* The block that the line opened takes its place. */
void ocl_script_remove(struct ocl_script *script, int at);

struct prediction {
    cl_uint results[MAX_GROUPS * MAX_ITEMS];
    bool reached[MAX_LINES]; /* by any work-item */
};

/* What the kernel's `in` holds. */
void ocl_script_fill_input(cl_uint in[MAX_ITEMS]);
/* Runs the host's model, which alone decides what is valid. False if the script is malformed,
 * races, reads unwritten local memory, lets part of a group near a barrier, or loops for long. */
bool ocl_script_predict(const struct ocl_script *script, struct prediction *prediction);

/* ocl_script_run, which can also give evidence for the failure that follows. */
const char *ocl_script_compare(const struct ocl_script *script, bool gives_evidence);

#endif
