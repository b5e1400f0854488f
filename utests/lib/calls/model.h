/* The state of a call sequence. A step takes what it needs from the objects that exist, and does
 * nothing if there is none. So any of a sequence's steps can be dropped, and the rest stay legal.
 */
#ifndef CLAFOUTIS_LIB_CALLS_MODEL_H
#define CLAFOUTIS_LIB_CALLS_MODEL_H

#include "utests/lib/call_sequence.h"
#include "utests/lib/tracked_command.h"

#include <stdatomic.h>

enum { CALLS_STEPS = 96, CALLS_OBJECTS = 2048 };
enum object_kind { QUEUE, MEMORY, EVENT, PROGRAM, KERNEL, OBJECT_KINDS };

/* Every command is an EVENT, whether or not the sequence asked for its handle. */
struct object {
    enum object_kind kind;
    uint64_t name; /* the same whatever other steps are dropped */
    void *handle;
    cl_uint references;    /* those that the sequence holds */
    bool kept;             /* no step may release it */
    struct object *parent; /* of a view, a kernel or a command: its memory, program or queue */
    atomic_int *callbacks; /* how often its callback has come; NULL if it has none */

    bool out_of_order;
    struct object *last_marker; /* stands for a queue's commands once it is released */

    const struct ocl_memory *memory; /* of a command, the host memory that it reads or writes */
    void *mapping;
    cl_map_flags map_flags;

    cl_uint type;                        /* of a command, or of the memory that a kernel reads */
    const struct object *reads, *writes; /* whole allocations */
    const struct object *launched;
    bool *follows; /* for each earlier object, whether that command must finish first */
    bool finished; /* the host has seen so */
    const char *text;

    cl_uint term; /* what a program's kernel adds */
};

struct calls {
    struct object objects[CALLS_OBJECTS];
    size_t count;
    unsigned topics;
    uint64_t random;        /* the present step's own */
    uint64_t step_name;     /* from which its objects are named */
    const char *step;       /* for messages */
    struct object *program; /* the one that all sequences share, once it is needed */
};

struct step {
    const char *name;
    void (*run)(struct calls *calls, const struct step *step);
    unsigned weight, topics;
    cl_uint
        type; /* of its command; or its queue's properties; or the memory that its kernel reads */
    const struct ocl_memory_kind *kind;
};
typedef void step_function(struct calls *calls, const struct step *step);

#define EACH_OBJECT(each, calls, wanted)                                                           \
    for (struct object *each = (calls)->objects; each < (calls)->objects + (calls)->count; each++) \
        if (each->kind == (wanted))

/* objects.c */
size_t ocl_calls_below(struct calls *calls, size_t bound);
struct object *ocl_calls_add(struct calls *calls, struct object object);
/* One that the sequence holds, and for which `fits`, if given, is true; or NULL. */
struct object *ocl_calls_pick(struct calls *calls, enum object_kind kind,
                              bool (*fits)(const struct object *, const void *), const void *wish);
const struct object *ocl_calls_whole(const struct object *memory);
/* A counter of callbacks for the object, which outlives the case. */
atomic_int *ocl_calls_counter(struct object *object);

/* order.c */
/* Sends the command on some queue, after all earlier ones that it conflicts with. `planned` says
 * what it touches. */
struct object *ocl_calls_send(struct calls *calls, struct ocl_command *command,
                              struct object planned);
/* Waits, and checks what every command that is thereby finished has read. */
void ocl_calls_await(struct calls *calls, struct object *command);
void ocl_calls_open_gates(struct calls *calls);
/* A marker with an event, after all that is in the queue. */
struct object *ocl_calls_mark(struct calls *calls, struct object *queue);
/* Unmaps whatever stands in the way of that use of the memory. */
void ocl_calls_unmap_for(struct calls *calls, const struct object *memory, bool writing);
step_function ocl_calls_gate, ocl_calls_open_gate, ocl_calls_finish, ocl_calls_unmap;

/* memory.c */
step_function ocl_calls_create, ocl_calls_sub_buffer, ocl_calls_transfer, ocl_calls_fill,
    ocl_calls_map, ocl_calls_migrate;
void ocl_calls_read_all(struct calls *calls, struct object *memory);

/* kernels.c */
step_function ocl_calls_launch, ocl_calls_kernel, ocl_calls_program, ocl_calls_rebuild;

/* lifetime.c */
step_function ocl_calls_retain, ocl_calls_release;
/* Gives up every reference to it. */
void ocl_calls_drop(struct calls *calls, struct object *object);
void ocl_calls_assert_alive(struct calls *calls);
/* Reads all memory, releases everything in a random order, and awaits the callbacks. */
void ocl_calls_end(struct calls *calls);

#endif
