/* The list of a sequence's objects, and random choices among them. */
#include "utests/lib/calls/model.h"

size_t ocl_calls_below(struct calls *calls, size_t bound)
{
    return ocl_random_from(&calls->random) % bound;
}

struct object *ocl_calls_add(struct calls *calls, struct object object)
{
    if (calls->count == CALLS_OBJECTS)
        ocl_skip_for_machine("the sequence makes over %d objects", CALLS_OBJECTS);
    object.name = ocl_random_from(&calls->step_name);
    object.references = object.handle != NULL;
    calls->objects[calls->count] = object;
    return &calls->objects[calls->count++];
}

/* Each candidate draws a lot of its own, so the winner stays when others are dropped. */
struct object *ocl_calls_pick(struct calls *calls, enum object_kind kind,
                              bool (*fits)(const struct object *, const void *), const void *wish)
{
    const uint64_t draw = ocl_random_from(&calls->random);
    struct object *winner = NULL;
    uint64_t best = 0;

    EACH_OBJECT(object, calls, kind) {
        const uint64_t lot = ocl_random_from(&(uint64_t){draw ^ object->name});

        if (object->references && lot >= best && (!fits || fits(object, wish))) {
            winner = object;
            best = lot;
        }
    }
    return winner;
}

const struct object *ocl_calls_whole(const struct object *memory)
{
    return memory && memory->parent ? ocl_calls_whole(memory->parent) : memory;
}

/* The callbacks of a sequence that failed may come during the next, so counters are taken in turn.
 */
atomic_int *ocl_calls_counter(struct object *object)
{
    static atomic_int counters[4 * CALLS_OBJECTS];
    static size_t taken;

    object->callbacks = &counters[taken++ % OCL_COUNT(counters)];
    *object->callbacks = 0;
    return object->callbacks;
}
