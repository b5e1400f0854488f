/* Grows a script by random edits, keeping those that the model accepts. A store gets a barrier
 * beside it only if it would race without one, so most barriers are ones that matter.
 * No expression draws twice: the order would be the host compiler's choice. */
#include "grow.h"

#include "model.h"

enum { EDITS = 12, TRIES_PER_EDIT = 60, MOST_LINES_PER_EDIT = 4 };

struct grower {
    uint64_t random;
    struct script script;
    int closing_lines; /* at the script's end, which copy every kind of storage to the output */
    enum storage storages[GLOBAL_OUT];
    int storage_count;
};

/* SplitMix64. */
static cl_uint below(struct grower *grower, size_t bound)
{
    uint64_t bits = grower->random += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (bits ^ bits >> 31) % bound;
}
#define PICK(grower, choices) (choices)[below(grower, OCL_COUNT(choices))]

/* Small numbers make short loops; the largest makes conditions that never or always hold. */
static struct operand with_number(struct grower *grower, enum term term)
{
    const cl_uint size = script_group_size(&grower->script), any = below(grower, size);
    const cl_uint numbers[] = {1, 2, 3, size - 1, any, any};
    return (struct operand){BARE_TERM, term, PICK(grower, numbers)};
}

static struct operand random_place(struct grower *grower)
{
    const enum term term = below(grower, 4) == 0 ? OWN : below(grower, TERM_COUNT);
    struct operand place = with_number(grower, term);
    place.storage = grower->storages[below(grower, grower->storage_count)];
    return place;
}

static struct line random_guard(struct grower *grower, int depth)
{
    static const enum term subjects[] = {OWN, OWN, OWN, RESIDUE, GROUP, GROUP, COUNTER, COMPUTED};
    static const enum term limits[] = {LOADED, LOADED, LOADED, LITERAL};
    struct line guard = {.kind = IF, .depth = depth};
    guard.left =
        below(grower, 8) ? with_number(grower, PICK(grower, subjects)) : random_place(grower);
    guard.right = with_number(grower, PICK(grower, limits));
    guard.comparison = below(grower, COMPARISON_COUNT);
    return guard;
}

static int open_lines(const struct grower *grower)
{
    return grower->script.count - grower->closing_lines;
}

/* A place between lines, and a depth that a line may have there. */
struct gap {
    int at, depth;
};

static struct gap random_gap(struct grower *grower)
{
    const struct line *lines = grower->script.lines;
    const int at = 1 + below(grower, open_lines(grower));
    const int least = lines[at].depth, most = lines[at - 1].depth + opens_block(&lines[at - 1]);
    return (struct gap){at, least + below(grower, most - least + 1)};
}

static struct line barrier_for(const struct line *store)
{
    struct line barrier = {.kind = BARRIER, .depth = store->depth};
    const enum storage storages[] = {store->left.storage, store->right.storage};
    for (size_t i = 0; i < OCL_COUNT(storages); i++) {
        if (storages[i] == LOCAL_S || storages[i] == LOCAL_T)
            barrier.fences |= LOCAL_FENCE;
        if (storages[i] == GLOBAL_OUT)
            barrier.fences |= GLOBAL_FENCE;
    }
    return barrier;
}

/* Takes the edited script if it is valid and has no idle line but jumps that are never taken. */
static bool adopt(struct grower *grower, const struct script *edited)
{
    struct prediction prediction;
    if (!model_predict(edited, &prediction))
        return false;
    for (int at = 0; at < edited->count; at++)
        if (!prediction.reached[at] && !is_jump(&edited->lines[at]))
            return false;
    grower->script = *edited;
    return true;
}

static bool add_fenced(struct grower *grower, struct line store)
{
    enum { BEFORE = 1, AFTER = 2 };
    const struct gap gap = random_gap(grower);
    store.depth = gap.depth;
    const struct line barrier = barrier_for(&store);
    for (int sides = 0; sides <= (barrier.fences ? BEFORE | AFTER : 0); sides++) {
        struct script edited = grower->script;
        if (sides & AFTER)
            script_insert(&edited, gap.at, barrier);
        script_insert(&edited, gap.at, store);
        if (sides & BEFORE)
            script_insert(&edited, gap.at, barrier);
        if (adopt(grower, &edited))
            return true;
    }
    return false;
}

static bool add_store(struct grower *grower)
{
    struct line store = {.kind = below(grower, 3) ? MIX : ASSIGN};
    store.left = random_place(grower);
    store.right = random_place(grower);
    if (below(grower, 5) == 0)
        store.right.storage = BARE_TERM;
    return store.left.storage != store.right.storage && add_fenced(grower, store);
}

static bool add_atomic(struct grower *grower)
{
    struct line atomic = {.kind = ATOMIC_ADD, .right = {.storage = VARIABLE_A}};
    atomic.left = random_place(grower);
    return barrier_for(&atomic).fences && add_fenced(grower, atomic);
}

/* Reads an array through a pattern, and stores the value back once everyone has read. */
static bool add_exchange(struct grower *grower)
{
    const struct gap gap = random_gap(grower);
    const struct operand from = random_place(grower), own = {.storage = from.storage};
    const struct operand held = {.storage = below(grower, 2) ? VARIABLE_A : VARIABLE_B};
    const struct line take = {.kind = ASSIGN, .depth = gap.depth, .left = held, .right = from};
    const struct line put = {.kind = ASSIGN, .depth = gap.depth, .left = own, .right = held};
    const struct line barrier = barrier_for(&take), added[] = {barrier, take, barrier, put};
    struct script edited = grower->script;
    for (size_t i = 0; i < OCL_COUNT(added); i++)
        script_insert(&edited, gap.at + i, added[i]);
    return barrier.fences && from.term != OWN && adopt(grower, &edited);
}

static bool add_barrier(struct grower *grower)
{
    const struct gap gap = random_gap(grower);
    const int fences = 1 + below(grower, LOCAL_FENCE | GLOBAL_FENCE);
    struct script edited = grower->script;
    script_insert(&edited, gap.at,
                  (struct line){.kind = BARRIER, .depth = gap.depth, .fences = fences});
    return adopt(grower, &edited);
}

static bool add_jump(struct grower *grower)
{
    static const enum line_kind jumps[] = {RETURN, BREAK, BREAK, CONTINUE, CONTINUE};
    const struct gap gap = random_gap(grower);
    const struct line jump = {.kind = PICK(grower, jumps), .depth = gap.depth + 1};
    struct script edited = grower->script;
    script_insert(&edited, gap.at, jump);
    script_insert(&edited, gap.at, random_guard(grower, gap.depth));
    return adopt(grower, &edited);
}

/* Puts a few neighbouring statements in a block under `opener`. */
static bool wrap(struct grower *grower, struct line opener)
{
    struct script edited = grower->script;
    const int first = below(grower, open_lines(grower));
    int end = first;
    opener.depth = edited.lines[first].depth;
    for (int wanted = 1 + below(grower, 5); wanted > 0; wanted--)
        if (end < open_lines(grower) && edited.lines[end].depth == opener.depth)
            end = script_block_end(&edited, end);
    for (int at = first; at < end; at++)
        edited.lines[at].depth++;
    script_insert(&edited, first, opener);
    return adopt(grower, &edited);
}

static bool add_guard(struct grower *grower)
{
    return wrap(grower, random_guard(grower, 0));
}

static bool add_else(struct grower *grower)
{
    return wrap(grower, (struct line){.kind = ELSE});
}

static bool add_loop(struct grower *grower)
{
    static const enum term bounds[] = {LOADED, LOADED, LOADED, LITERAL, GROUP, RESIDUE, COUNTER};
    struct line loop = {.kind = FOR, .comparison = below(grower, 2) ? BELOW : AT_MOST};
    loop.right = with_number(grower, PICK(grower, bounds));
    return wrap(grower, loop);
}

/* Fills local memory at the start, and adds the storage to the output at the end. */
static void use_storage(struct grower *grower, enum storage storage)
{
    struct script *script = &grower->script;
    const struct operand own = {.storage = storage}, out = {.storage = GLOBAL_OUT};
    const struct operand initial = {.storage = storage == LOCAL_S ? VARIABLE_A : VARIABLE_B};
    grower->storages[grower->storage_count++] = storage;
    if (storage == LOCAL_S || storage == LOCAL_T)
        script_insert(script, 0, (struct line){.kind = ASSIGN, .left = own, .right = initial});
    if (storage != GLOBAL_OUT) {
        script_insert(script, script->count, (struct line){.kind = MIX, .left = out, .right = own});
        grower->closing_lines++;
    }
}

static void start(struct grower *grower, size_t most_items)
{
    static const size_t shapes[][3] = {{4, 1, 1},  {7, 1, 1},  {8, 1, 1},  {16, 1, 1},
                                       {32, 1, 1}, {45, 1, 1}, {64, 1, 1}, {64, 1, 1},
                                       {3, 5, 1},  {8, 8, 1},  {4, 3, 2}};
    static const char *const id_types[] = {"size_t", "uint", "int"};
    do
        memcpy(grower->script.shape, PICK(grower, shapes), sizeof shapes[0]);
    while (script_group_size(&grower->script) > most_items);
    grower->script.id_type = PICK(grower, id_types);
    grower->script.groups = MAX_GROUPS;
    for (enum storage storage = VARIABLE_A; storage <= GLOBAL_OUT; storage++) {
        const bool optional = storage == PRIVATE_P || storage == LOCAL_T || storage == GLOBAL_OUT;
        if (!optional || below(grower, 2))
            use_storage(grower, storage);
    }
}

struct script script_grow(uint64_t seed, size_t most_items)
{
    static bool (*const edits[])(struct grower *) = {
        add_store, add_store, add_store, add_exchange, add_barrier, add_atomic, add_guard,
        add_guard, add_guard, add_else,  add_loop,     add_loop,    add_jump,   add_jump};
    struct grower grower = {.random = seed, .script = {.seed = seed}};
    start(&grower, most_items);

    for (int made = 0; made < EDITS; made++) {
        if (grower.script.count + MOST_LINES_PER_EDIT > MAX_LINES)
            break;
        /* Blocks and jumps need statements to work on. */
        bool (*const edit)(struct grower *) = made < 3 ? add_store : PICK(&grower, edits);
        for (int tries = 0; tries < TRIES_PER_EDIT; tries++)
            if (edit(&grower))
                break;
    }
    return grower.script;
}
