/* What is known of each OpenCL function, and one call of it. */
#ifndef CLAFOUTIS_RECORDER_CALLS_H
#define CLAFOUTIS_RECORDER_CALLS_H

#include "extension_table.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_PARAMETERS = 16 };

enum role {
    ROLE_NUMBER,
    ROLE_STATUS,
    ROLE_BOOLEAN,
    ROLE_CONSTANT,
    ROLE_STAGE, /* of a command: CL_COMPLETE and the like */
    ROLE_FLAGS,
    ROLE_OBJECT,
    ROLE_ADDRESS, /* in memory that the driver gave */
    ROLE_OBJECTS,
    ROLE_NEW_OBJECTS,
    ROLE_SIZES,
    ROLE_TEXT,
    ROLE_SOURCE,
    ROLE_BINARY,
    ROLE_NAMES,
    ROLE_PROPERTIES,
    ROLE_FORMAT,
    ROLE_SHAPE,
    ROLE_VALUE,   /* a few bytes, which may be an object's handle */
    ROLE_INPUT,   /* host memory that the driver reads */
    ROLE_OUTPUT,  /* host memory that it writes */
    ROLE_UPDATES, /* of mutable commands; see updates.h */
    ROLE_NUMBER_OUT,
    ROLE_STATUS_OUT,
    ROLE_NOTIFIER, /* a callback that the call can do without */
    ROLE_CALLBACK,
    ROLE_USER_DATA,
    ROLE_PLACES /* in the block of a native kernel */
};

/* How many elements a pointer leads to. */
enum extent {
    EXTENT_NONE,
    EXTENT_ONE,
    EXTENT_PREVIOUS, /* the argument before it says */
    EXTENT_NEXT,
    EXTENT_AFTER_NEXT,
    EXTENT_COUNTED,    /* the nearest cl_uint before it says */
    EXTENT_DIMENSIONS, /* the same, up to 3 */
    EXTENT_TEXT,
    EXTENT_PIECES, /* a counted list of texts or binaries, which are recorded end to end */
    EXTENT_PAIRS,  /* up to a key of 0 */
    EXTENT_PARTITION,
    EXTENT_COLOR,
    EXTENT_RECT,
    EXTENT_REGION, /* of an image */
    EXTENT_NEW_IMAGE,
    EXTENT_MAPPED
};

enum effect {
    EFFECT_ASKS_ONLY,
    EFFECT_CREATES,
    EFFECT_COUNTS,  /* references */
    EFFECT_SETS,    /* changes its first argument */
    EFFECT_WATCHES, /* adds a callback */
    EFFECT_AWAITS,
    /* The rest are commands. */
    EFFECT_READS,  /* changes no memory object */
    EFFECT_WRITES, /* changes the first memory that it names */
    EFFECT_COPIES, /* changes the second */
    EFFECT_MAPS,
    EFFECT_UNMAPS,
    EFFECT_RUNS,
    EFFECT_ORDERS
};

#define KIND_NAME(kind, ...) KIND_##kind,
enum kind { PARAMETER_KINDS(KIND_NAME) };
#define FUNCTION_NAME(function, ...) CALL_##function,
#define EXTENSION_NAME(function, revision, ...) CALL_##function##revision,
/* clang-format off */
enum function {
    OPENCL_CALLS(FUNCTION_NAME)
    HOST_CALLS(FUNCTION_NAME)
    EXTENSION_CALLS(EXTENSION_NAME)
    FUNCTION_COUNT
};
/* clang-format on */
#define REVISION_NAME(name, ...) REVISION##name,
enum revision { REVISIONS(REVISION_NAME) };

struct revision_info {
    const char *extension; /* NULL where any revision will do */
    cl_version first, end;
};

struct kind_info {
    const char *type;
    enum role role;
    enum extent extent;
    size_t element;
    const char *word;
};

struct function_info {
    const char *name;
    enum effect effect;
    enum kind result;
    enum kind parameters[MAX_PARAMETERS + 1]; /* up to KIND_NOTHING */
    bool is_extension;
    enum revision revision;
};

extern const struct revision_info revisions[];
extern const struct kind_info kinds[];
extern const struct function_info functions[FUNCTION_COUNT];

struct bytes {
    const void *start;
    size_t length;
};

struct call {
    enum function function;
    uint64_t words[MAX_PARAMETERS]; /* the arguments themselves */
    /* What each pointed to before the call; for a kernel, its name. */
    struct bytes data[MAX_PARAMETERS];
};

static inline void *pointer_of(uint64_t word)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): every argument is recorded as a word. */
    return (void *)(uintptr_t)word;
}

int call_arity(const struct call *call);
enum kind call_kind(const struct call *call, int index);
enum role call_role(const struct call *call, int index);
/* The index of its first parameter of that kind, or -1. */
int call_find(const struct call *call, enum kind kind);
bool call_is_command(const struct call *call);
/* Whether it is a command that was asked to block. */
bool call_blocks(const struct call *call);
/* Whether it is clGetProgramInfo with that query. */
bool call_asks_program(const struct call *call, cl_program_info query);
/* The bytes of SVM or USM that it asks for. */
size_t call_allocated(const struct call *call);
/* The addresses of those that it frees, one by one; 0 after the last. It needs the lists' data. */
uint64_t call_freed(const struct call *call, size_t index);

/* Handle `index` of a list. A sync point is a small number, and gets this mark to be a handle. */
#define SYNC_POINT_MARK (1ULL << 63)
uint64_t listed_handle(enum kind kind, struct bytes list, size_t index);

/* Element `index` of a list of unsigned numbers that have `size` bytes each; 0 past the end. */
uint64_t bytes_number(struct bytes list, size_t size, size_t index);

#endif
