/* Each candidate costs a build, so the largest cuts come first, and the model weeds out invalid
 * ones for free. The bound is a count and not a time, so that every run builds the same
 * candidates and finds them in the driver's cache. */
#include "script.h"

struct shrinker {
    struct ocl_script *script;
    bool (*fails)(const struct ocl_script *);
    size_t builds_left, kept;
};

static bool keep_if_failing(struct shrinker *shrinker, const struct ocl_script *candidate)
{
    struct prediction prediction;
    if (shrinker->builds_left == 0 || !ocl_script_uses(candidate, GLOBAL_OUT) ||
        !ocl_script_predict(candidate, &prediction))
        return false;
    shrinker->builds_left--;
    if (!shrinker->fails(candidate))
        return false;
    *shrinker->script = *candidate;
    shrinker->kept++;
    return true;
}

static bool cut(struct shrinker *shrinker, int first, int count)
{
    struct ocl_script candidate = *shrinker->script;
    for (int i = 0; i < count; i++)
        ocl_script_remove(&candidate, first);
    for (int at = candidate.count - 1; at >= 0; at--)
        if (opens_block(&candidate.lines[at]) && ocl_script_block_end(&candidate, at) == at + 1)
            ocl_script_remove(&candidate, at);
    return keep_if_failing(shrinker, &candidate);
}

/* From the end, since a line can seldom go while later ones depend on it. */
static void cut_runs_of(struct shrinker *shrinker, int length)
{
    const struct ocl_script *script = shrinker->script;
    for (int end = script->count; end >= length; end = ocl_min(end - length, script->count))
        cut(shrinker, end - length, length);
}

static void cut_blocks(struct shrinker *shrinker)
{
    const struct ocl_script *script = shrinker->script;
    for (int at = 0; at < script->count;)
        if (!opens_block(&script->lines[at]) ||
            !cut(shrinker, at, ocl_script_block_end(script, at) - at))
            at++;
}

static void simplify_launch(struct shrinker *shrinker)
{
    struct ocl_script candidate = *shrinker->script;
    if (ocl_script_dimensions(&candidate) > 1) {
        candidate.shape[0] = ocl_script_group_size(&candidate);
        candidate.shape[1] = candidate.shape[2] = 1;
        keep_if_failing(shrinker, &candidate);
    }
    candidate = *shrinker->script;
    if (candidate.groups > 1) {
        candidate.groups = 1;
        keep_if_failing(shrinker, &candidate);
    }
}

static void simplify_operand(struct shrinker *shrinker, int at, bool left)
{
    struct ocl_script candidate = *shrinker->script;
    struct operand *operand = left ? &candidate.lines[at].left : &candidate.lines[at].right;
    if (operand->term == OWN || operand->storage == VARIABLE_A || operand->storage == VARIABLE_B)
        return;
    operand->term = OWN;
    keep_if_failing(shrinker, &candidate);
}

static void simplify_line(struct shrinker *shrinker, int at)
{
    struct ocl_script candidate = *shrinker->script;
    if (candidate.lines[at].kind == MIX) {
        candidate.lines[at].kind = ASSIGN;
        keep_if_failing(shrinker, &candidate);
    }
    simplify_operand(shrinker, at, true);
    if (!opens_block(&candidate.lines[at]))
        simplify_operand(shrinker, at, false);
}

bool ocl_script_shrink(struct ocl_script *script, bool (*fails)(const struct ocl_script *),
                       size_t builds)
{
    struct shrinker shrinker = {script, fails, builds, 0};
    cut_blocks(&shrinker);
    cut_runs_of(&shrinker, 4);
    do {
        shrinker.kept = 0;
        cut_runs_of(&shrinker, 2);
        cut_runs_of(&shrinker, 1);
        simplify_launch(&shrinker);
        for (int at = 0; at < script->count; at++)
            simplify_line(&shrinker, at);
    } while (shrinker.kept > 0);
    return shrinker.builds_left > 0;
}
