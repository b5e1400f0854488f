/* Private to the generator: what a tree is made of. */
#ifndef CLAFOUTIS_LIB_GENERATOR_TREE_TREE_H
#define CLAFOUTIS_LIB_GENERATOR_TREE_TREE_H

#include "utests/lib/generator_tree.h"
#include "utests/lib/types.h"

#define NEW(type, ...) ((type *)memcpy(ocl_alloc(sizeof(type)), &(type){__VA_ARGS__}, sizeof(type)))

enum { MAX_OPERANDS = 3, MAX_PARAMETERS = 5 };

struct value_type {
    const struct ocl_type *scalar;
    int width;
};

/* Each lane's bits. Those of a signed integer are extended to 64. */
struct value {
    uint64_t lanes[OCL_MAX_WIDTH];
};

enum space { PRIVATE, LOCAL, GLOBAL, CONSTANT };

/* A struct or a union. */
struct record {
    const char *name;
    bool is_union, is_used;
    size_t bytes;
    struct variable *members;
    struct record *next;
};

/* Nothing recurses, so each private variable has a fixed place in a work-item's frame. One in
 * global memory that is no pointer is an argument of the kernel. */
struct variable {
    const char *name;
    struct value_type type; /* unless it has a record */
    struct record *record;
    enum space space; /* for a pointer, that of its target */
    size_t length;    /* 0 unless it is an array, or points to at least that many elements */
    bool is_pointer, is_parameter, is_read_only;
    bool is_uniform; /* meant to be equal throughout a group */
    bool is_hidden;  /* from random expressions and stores */
    bool is_sliced;  /* each group has `length` elements of its own */
    bool is_used;
    size_t offset;              /* in the frame, or in its record */
    struct expression *initial; /* NULL for zeros */
    void *contents;             /* at the launch, in global and constant memory */
    cl_mem object;              /* of a buffer, once it is launched */
    char *memory;               /* the model's, outside private memory */
    struct cell *cells;
    struct variable *next;
};

enum expression_kind {
    LITERAL,
    PLACE,   /* `variable`, or its `member`; an array's index is the operand */
    ADDRESS, /* of such a place, or of the array's element `number` */
    OPERATION,
    CONVERSION,
    SWIZZLE,  /* `literal` holds the lanes to take */
    JOINING,  /* a vector from one scalar, or from two halves */
    WORK_ITEM /* the operand is the dimension */
};

struct expression {
    enum expression_kind kind;
    struct value_type type;
    struct expression *operands[MAX_OPERANDS];
    int number;      /* which operation or work-item function */
    bool is_guarded; /* an index is taken modulo the length, and a conversion saturates */
    struct variable *variable, *member;
    struct value literal;
    size_t part;
};

/* clang-format off */
enum operation {
    ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, NEGATE, AND, OR, XOR, INVERT, SHIFT_LEFT,
    SHIFT_RIGHT, MINIMUM, MAXIMUM, ROTATE, MULTIPLY_HIGH, POPCOUNT, LEADING_ZEROS, ADD_SATURATED,
    BIT_SELECT, FUSED, ABSOLUTE, FLOOR, REAL_MINIMUM, REAL_MAXIMUM, COPY_SIGN, CHOOSE_BY_LANE,
    CHOOSE, /* its last operand is a condition */
    LESS, AT_MOST, GREATER, EQUAL, UNEQUAL, BOTH, EITHER, /* these give a condition, an int */
    OPERATION_COUNT
};
enum work_item_function {
    LOCAL_ID, GLOBAL_ID, GROUP_ID, LOCAL_SIZE, GLOBAL_SIZE, GROUP_COUNT, GLOBAL_OFFSET, DIMENSIONS,
    ENQUEUED_SIZE, LOCAL_LINEAR_ID, GLOBAL_LINEAR_ID, /* these need OpenCL C 2.0 */
    WORK_ITEM_FUNCTION_COUNT
};
enum atomic {
    ATOMIC_ADD, ATOMIC_SUB, ATOMIC_INC, ATOMIC_DEC, /* which commute with each other */
    ATOMIC_OR, ATOMIC_XOR, ATOMIC_MAX, ATOMIC_COUNT
};
enum collective {
    REDUCE_ADD, REDUCE_MIN, REDUCE_MAX, SCAN_INCLUSIVE, SCAN_EXCLUSIVE, BROADCAST, ANY, ALL,
    COLLECTIVE_COUNT
};
/* clang-format on */

struct operation_row {
    const char *text; /* with $0 to $2 for the operands */
    int types, weight;
};
extern const struct operation_row ocl_tree_operations[OPERATION_COUNT];

enum statement_kind {
    NOTHING, /* but its barrier, and the blocks of what it once was */
    ASSIGN,
    BIND, /* sets `place`'s whole variable: a pointer or a record */
    ATOMIC,
    GROUP_COLLECTIVE,
    SUB_GROUP_COLLECTIVE, /* place = 3 * place + result; nothing else may depend on it */
    CALL,
    IF,
    LOOP,
    SWITCH,
    CASE,
    BLOCK, /* which a jump may leave */
    JUMP,
    PRINT, /* this and the next are never reached */
    SPIN
};

/* A FOR steps after its body, and the rest before. The last two test only after the body. */
enum loop_form { FOR, WHILE, FOREVER, DO, GOTO, LOOP_FORM_COUNT };
enum jump { LEAVE, CONTINUE };
enum { LOCAL_FENCE = 1, GLOBAL_FENCE = 2 };
enum { WHOLE_VALUE = -1, DEFAULT_CASE = -1 };

struct statement {
    enum statement_kind kind;
    int number; /* the lane assigned to, a case's value, or which of the enums' forms it has */
    int fences; /* of a barrier that stands before it */
    struct expression *place, *value, *arguments[MAX_PARAMETERS];
    struct statement *start, *step; /* of a loop with a counter */
    struct statement *body, *otherwise, *next;
    struct statement *target; /* what a jump or case belongs to; NULL for a return */
    struct function *callee;
    int tried_fences;      /* against a race in it */
    const char *labels[2]; /* for each kind of jump, while it is being printed */
    size_t part;
};

struct function {
    const char *name, *qualifiers;
    struct variable *variables; /* the parameters first */
    struct variable *item;      /* the work-item's place in its group */
    struct variable *count;     /* a parameter that holds its first array's length, or NULL */
    struct variable *result;
    struct statement *body;
    bool is_used, needs_whole_group;
    struct function *next;
};

struct ocl_tree {
    cl_uint dimensions;
    size_t shape[3], groups[3], offsets[3];
    const char *language;
    bool is_unoptimized, requires_shape, forbids_contraction;
    size_t frame_bytes;
    struct record *records;
    struct variable *table;   /* in constant memory */
    struct variable *group;   /* the group's place in the launch */
    struct variable *layout;  /* gets each work-item's sub-group and its place in that */
    struct function *helpers; /* each before its callers */
    struct function kernel;
};

static inline struct value_type scalar_type(enum ocl_type_id id)
{
    return (struct value_type){&ocl_types[id], 1};
}

static inline bool is_same_type(struct value_type a, struct value_type b)
{
    return a.scalar == b.scalar && a.width == b.width;
}

static inline const char *type_name(struct value_type type)
{
    return ocl_vector_name(type.scalar, type.width);
}

static inline bool is_real(struct value_type type)
{
    return type.scalar->digits;
}

static inline bool is_signed(struct value_type type)
{
    return ocl_type_in(type.scalar, OCL_SIGNED_INTEGERS);
}

/* Whether C computes with it as an int. */
static inline bool is_promoted(struct value_type type)
{
    return type.width == 1 && type.scalar->size < sizeof(cl_int);
}

static inline size_t element_bytes(const struct variable *variable)
{
    return variable->record ? variable->record->bytes
                            : variable->type.scalar->size * ocl_padded_width(variable->type.width);
}

static inline size_t group_count(const struct ocl_tree *tree)
{
    return tree->groups[0] * tree->groups[1] * tree->groups[2];
}

/* Of an array outside private memory. */
static inline size_t element_count(const struct ocl_tree *tree, const struct variable *variable)
{
    return variable->length * (variable->is_sliced ? group_count(tree) : 1);
}

static inline size_t buffer_bytes(const struct ocl_tree *tree, const struct variable *buffer)
{
    return element_count(tree, buffer) * element_bytes(buffer);
}

static inline bool is_buffer(const struct variable *variable)
{
    return variable->space == GLOBAL && !variable->is_pointer && variable->is_used;
}

/* The member that a place names, or else its variable. */
static inline struct variable *named_by(const struct expression *place)
{
    return place->member ? place->member : place->variable;
}

/* A lane as struct value holds it, from any bits or from a number that the type can hold. */
uint64_t ocl_tree_lane(struct value_type type, uint64_t bits);
uint64_t ocl_tree_lane_of(struct value_type type, ocl_real number);
struct value ocl_tree_value_at(struct value_type type, const char *bytes);
struct expression *ocl_tree_literal(struct value_type type, ocl_real number);
/* Makes it its first operand if that has its type, and else a literal. */
void ocl_tree_simplify(struct expression *expression);
/* Leaves only its barrier. */
void ocl_tree_remove(struct statement *statement);

/* Calls these for each statement and expression of the kernel, outer ones first, and of each helper
 * where it is first called. They may change what they are given. It also sets each `is_used`. */
struct visitor {
    void (*statement)(struct statement *statement, void *context);
    void (*expression)(struct expression *expression, void *context);
    void *context;
};
void ocl_tree_visit(struct ocl_tree *tree, const struct visitor *visitor);

/* One lane of an operation on operands of that type. False if OpenCL C leaves its result open. */
bool ocl_tree_operate(const struct ocl_tree *tree, enum operation operation, struct value_type type,
                      const uint64_t operands[MAX_OPERANDS], uint64_t *result);
/* Whether no device could have flushed, overflowed or otherwise changed this number. */
bool ocl_tree_is_tame(ocl_real number);

const char *ocl_tree_literal_text(struct value_type type, const struct value *value);
/* Without the parentheses that an operand needs. */
const char *ocl_tree_expression_text(const struct expression *expression);
/* For the kinds without blocks, and without the semicolon. */
const char *ocl_tree_statement_text(const struct ocl_tree *tree, const struct statement *statement);

/* Runs the model, which leaves each buffer's final contents in its `memory`. Whatever it finds to
 * be undefined, racing or endless, it changes or removes, and then returns false. `layout` is the
 * device's contents of that buffer, or NULL before the launch. */
bool ocl_tree_predict(struct ocl_tree *tree, const cl_uint *layout);

#endif
