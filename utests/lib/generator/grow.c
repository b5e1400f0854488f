/* Grows a script by random edits, keeping those that the model accepts. A store gets a barrier
 * beside it only if it would race without one, so most barriers are ones that matter.
 * No expression takes two random numbers, since C leaves their order open. */
#include "script.h"

enum { TRIES_PER_EDIT = 60, MOST_LINES_PER_EDIT = 4 };

struct grower {
    uint64_t random;
    struct ocl_script script;
    int closing_lines; /* at the script's end, which copy every kind of storage to the output */
    enum storage storages[GLOBAL_OUT];
    int storage_count;
};

static cl_uint random_below(struct grower *grower, size_t bound)
{
    return ocl_random_from(&grower->random) % bound;
}
#define PICK(grower, array) (array)[random_below(grower, OCL_COUNT(array))]

/* Small numbers make short loops; the largest makes conditions that never or always hold. */
static struct operand random_operand(struct grower *grower, enum term term)
{
    const cl_uint size = ocl_script_group_size(&grower->script), any = random_below(grower, size);
    const cl_uint numbers[] = {1, 2, 3, size - 1, any, any};
    return (struct operand){BARE_TERM, term, PICK(grower, numbers)};
}

static struct operand random_place(struct grower *grower)
{
    const enum term term = random_below(grower, 4) == 0 ? OWN : random_below(grower, TERM_COUNT);
    struct operand place = random_operand(grower, term);
    place.storage = grower->storages[random_below(grower, grower->storage_count)];
    return place;
}

static struct line random_guard(struct grower *grower, int depth)
{
    static const enum term tested[] = {OWN, OWN, OWN, RESIDUE, GROUP, GROUP, COUNTER, COMPUTED};
    static const enum term limits[] = {LOADED, LOADED, LOADED, LITERAL};
    struct line guard = {.kind = IF, .depth = depth};
    guard.left = random_below(grower, 8) ? random_operand(grower, PICK(grower, tested))
                                         : random_place(grower);
    guard.right = random_operand(grower, PICK(grower, limits));
    guard.comparison = random_below(grower, COMPARISON_COUNT);
    return guard;
}

/* Those before the closing lines. */
static int editable_lines(const struct grower *grower)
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
    const int at = 1 + random_below(grower, editable_lines(grower));
    const int least = lines[at].depth, most = lines[at - 1].depth + opens_block(&lines[at - 1]);
    return (struct gap){at, least + random_below(grower, most - least + 1)};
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

/* Every line must also be reached, apart from jumps: compilers get untaken ones wrong too. */
static bool keep_if_valid(struct grower *grower, const struct ocl_script *edited)
{
    struct prediction prediction;
    if (!ocl_script_predict(edited, &prediction))
        return false;
    for (int at = 0; at < edited->count; at++)
        if (!prediction.reached[at] && !is_jump(&edited->lines[at]))
            return false;
    grower->script = *edited;
    return true;
}

static bool add_with_barriers(struct grower *grower, struct line store)
{
    enum { BEFORE = 1, AFTER = 2 };
    const struct gap gap = random_gap(grower);
    store.depth = gap.depth;
    const struct line barrier = barrier_for(&store);
    for (int sides = 0; sides <= (barrier.fences ? BEFORE | AFTER : 0); sides++) {
        struct ocl_script edited = grower->script;
        if (sides & AFTER)
            ocl_script_insert(&edited, gap.at, barrier);
        ocl_script_insert(&edited, gap.at, store);
        if (sides & BEFORE)
            ocl_script_insert(&edited, gap.at, barrier);
        if (keep_if_valid(grower, &edited))
            return true;
    }
    return false;
}

static bool add_store(struct grower *grower)
{
    struct line store = {.kind = random_below(grower, 3) ? MIX : ASSIGN};
    store.left = random_place(grower);
    store.right = random_place(grower);
    if (random_below(grower, 5) == 0)
        store.right.storage = BARE_TERM;
    return store.left.storage != store.right.storage && add_with_barriers(grower, store);
}

static bool add_atomic(struct grower *grower)
{
    struct line atomic = {.kind = ATOMIC_ADD, .right = {.storage = VARIABLE_A}};
    atomic.left = random_place(grower);
    return barrier_for(&atomic).fences && add_with_barriers(grower, atomic);
}

/* Reads an array through a pattern, and stores the value back once everyone has read. */
static bool add_exchange(struct grower *grower)
{
    const struct gap gap = random_gap(grower);
    const struct operand from = random_place(grower), own = {.storage = from.storage};
    const struct operand held = {.storage = random_below(grower, 2) ? VARIABLE_A : VARIABLE_B};
    const struct line take = {.kind = ASSIGN, .depth = gap.depth, .left = held, .right = from};
    const struct line put = {.kind = ASSIGN, .depth = gap.depth, .left = own, .right = held};
    const struct line barrier = barrier_for(&take), added[] = {barrier, take, barrier, put};
    struct ocl_script edited = grower->script;
    for (size_t i = 0; i < OCL_COUNT(added); i++)
        ocl_script_insert(&edited, gap.at + i, added[i]);
    return barrier.fences && from.term != OWN && keep_if_valid(grower, &edited);
}

static bool add_barrier(struct grower *grower)
{
    const struct gap gap = random_gap(grower);
    const int fences = 1 + random_below(grower, LOCAL_FENCE | GLOBAL_FENCE);
    struct ocl_script edited = grower->script;
    ocl_script_insert(&edited, gap.at,
                      (struct line){.kind = BARRIER, .depth = gap.depth, .fences = fences});
    return keep_if_valid(grower, &edited);
}

static bool add_jump(struct grower *grower)
{
    static const enum line_kind jumps[] = {RETURN, BREAK, BREAK, CONTINUE, CONTINUE};
    const struct gap gap = random_gap(grower);
    const struct line jump = {.kind = PICK(grower, jumps), .depth = gap.depth + 1};
    struct ocl_script edited = grower->script;
    ocl_script_insert(&edited, gap.at, jump);
    ocl_script_insert(&edited, gap.at, random_guard(grower, gap.depth));
    return keep_if_valid(grower, &edited);
}

/* Puts a few neighbouring statements in a block under `opener`. */
static bool wrap(struct grower *grower, struct line opener)
{
    struct ocl_script edited = grower->script;
    const int first = random_below(grower, editable_lines(grower));
    int end = first;
    opener.depth = edited.lines[first].depth;
    for (int wanted = 1 + random_below(grower, 5); wanted > 0; wanted--)
        if (end < editable_lines(grower) && edited.lines[end].depth == opener.depth)
            end = ocl_script_block_end(&edited, end);
    for (int at = first; at < end; at++)
        edited.lines[at].depth++;
    ocl_script_insert(&edited, first, opener);
    return keep_if_valid(grower, &edited);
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
    struct line loop = {.kind = FOR, .comparison = random_below(grower, 2) ? BELOW : AT_MOST};
    loop.right = random_operand(grower, PICK(grower, bounds));
    return wrap(grower, loop);
}

/* Fills local memory at the start, and adds the storage to the output at the end. */
static void use_storage(struct grower *grower, enum storage storage)
{
    struct ocl_script *script = &grower->script;
    const struct operand own = {.storage = storage}, out = {.storage = GLOBAL_OUT};
    const struct operand initial = {.storage = storage == LOCAL_S ? VARIABLE_A : VARIABLE_B};
    grower->storages[grower->storage_count++] = storage;
    if (storage == LOCAL_S || storage == LOCAL_T)
        ocl_script_insert(script, 0, (struct line){.kind = ASSIGN, .left = own, .right = initial});
    if (storage != GLOBAL_OUT) {
        ocl_script_insert(script, script->count,
                          (struct line){.kind = MIX, .left = out, .right = own});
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
    while (ocl_script_group_size(&grower->script) > most_items);
    grower->script.id_type = PICK(grower, id_types);
    grower->script.groups = MAX_GROUPS;
    for (enum storage storage = VARIABLE_A; storage <= GLOBAL_OUT; storage++) {
        const bool optional = storage == PRIVATE_P || storage == LOCAL_T || storage == GLOBAL_OUT;
        if (!optional || random_below(grower, 2))
            use_storage(grower, storage);
    }
}

struct ocl_script *ocl_script_generate(uint64_t seed, int edit_count, size_t most_items)
{
    static bool (*const edits[])(struct grower *) = {
        add_store, add_store, add_store, add_exchange, add_barrier, add_atomic, add_guard,
        add_guard, add_guard, add_else,  add_loop,     add_loop,    add_jump,   add_jump};
    struct grower grower = {.random = seed, .script = {.seed = seed}};
    OCL_ASSERT(most_items >= OCL_SCRIPT_FEWEST_ITEMS);
    start(&grower, most_items);

    for (int made = 0; made < edit_count; made++) {
        if (grower.script.count + MOST_LINES_PER_EDIT > MAX_LINES)
            break;
        /* Blocks and jumps need statements to work on. */
        bool (*const edit)(struct grower *) = made < 3 ? add_store : PICK(&grower, edits);
        for (int tries = 0; tries < TRIES_PER_EDIT; tries++)
            if (edit(&grower))
                break;
    }
    return memcpy(ocl_alloc(sizeof grower.script), &grower.script, sizeof grower.script);
}
