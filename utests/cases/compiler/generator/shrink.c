/* Each attempt costs a build, so the largest cuts come first, and the model weeds out invalid
 * candidates for free. The bound is a count and not a time, so that every run makes the same
 * attempts and finds them in the driver's cache. */
#include "shrink.h"

#include "model.h"

struct shrinker {
    struct script *script;
    bool (*fails)(const struct script *);
    size_t attempts, successes;
};

static bool attempt(struct shrinker *shrinker, const struct script *candidate)
{
    struct prediction prediction;
    if (shrinker->attempts == 0 || !script_uses(candidate, GLOBAL_OUT) ||
        !model_predict(candidate, &prediction))
        return false;
    shrinker->attempts--;
    if (!shrinker->fails(candidate))
        return false;
    *shrinker->script = *candidate;
    shrinker->successes++;
    return true;
}

static bool cut(struct shrinker *shrinker, int first, int count)
{
    struct script candidate = *shrinker->script;
    for (int i = 0; i < count; i++)
        script_remove(&candidate, first);
    for (int at = candidate.count - 1; at >= 0; at--)
        if (opens_block(&candidate.lines[at]) && script_block_end(&candidate, at) == at + 1)
            script_remove(&candidate, at);
    return attempt(shrinker, &candidate);
}

/* From the end, since a line can seldom go while later ones depend on it. */
static void cut_runs_of(struct shrinker *shrinker, int length)
{
    const struct script *script = shrinker->script;
    for (int end = script->count; end >= length; end = ocl_min(end - length, script->count))
        cut(shrinker, end - length, length);
}

static void cut_blocks(struct shrinker *shrinker)
{
    const struct script *script = shrinker->script;
    for (int at = 0; at < script->count;)
        if (!opens_block(&script->lines[at]) ||
            !cut(shrinker, at, script_block_end(script, at) - at))
            at++;
}

static void simplify_launch(struct shrinker *shrinker)
{
    struct script candidate = *shrinker->script;
    if (script_dimensions(&candidate) > 1) {
        candidate.shape[0] = script_group_size(&candidate);
        candidate.shape[1] = candidate.shape[2] = 1;
        attempt(shrinker, &candidate);
    }
    candidate = *shrinker->script;
    if (candidate.groups > 1) {
        candidate.groups = 1;
        attempt(shrinker, &candidate);
    }
}

static void simplify_operand(struct shrinker *shrinker, int at, bool left)
{
    struct script candidate = *shrinker->script;
    struct operand *operand = left ? &candidate.lines[at].left : &candidate.lines[at].right;
    if (operand->term == OWN || operand->storage == VARIABLE_A || operand->storage == VARIABLE_B)
        return;
    operand->term = OWN;
    attempt(shrinker, &candidate);
}

static void simplify_line(struct shrinker *shrinker, int at)
{
    struct script candidate = *shrinker->script;
    if (candidate.lines[at].kind == MIX) {
        candidate.lines[at].kind = ASSIGN;
        attempt(shrinker, &candidate);
    }
    simplify_operand(shrinker, at, true);
    if (!opens_block(&candidate.lines[at]))
        simplify_operand(shrinker, at, false);
}

bool script_shrink(struct script *script, bool (*fails)(const struct script *), size_t attempts)
{
    struct shrinker shrinker = {script, fails, attempts, 0};
    cut_blocks(&shrinker);
    cut_runs_of(&shrinker, 4);
    do {
        shrinker.successes = 0;
        cut_runs_of(&shrinker, 2);
        cut_runs_of(&shrinker, 1);
        simplify_launch(&shrinker);
        for (int at = 0; at < script->count; at++)
            simplify_line(&shrinker, at);
    } while (shrinker.successes > 0);
    return shrinker.attempts > 0;
}
