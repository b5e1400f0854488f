/* Questions about a script, and edits to it. */
#include "script.h"

size_t ocl_script_group_size(const struct ocl_script *script)
{
    return script->shape[0] * script->shape[1] * script->shape[2];
}

cl_uint ocl_script_dimensions(const struct ocl_script *script)
{
    return 1 + (script->shape[1] > 1) + (script->shape[2] > 1);
}

bool ocl_script_uses(const struct ocl_script *script, enum storage storage)
{
    for (int at = 0; at < script->count; at++)
        if (script->lines[at].left.storage == storage || script->lines[at].right.storage == storage)
            return true;
    return false;
}

int ocl_script_block_end(const struct ocl_script *script, int at)
{
    int end = at + 1;
    while (end < script->count && script->lines[end].depth > script->lines[at].depth)
        end++;
    return end;
}

int ocl_script_loop_depth(const struct ocl_script *script, int at)
{
    int loops = 0;
    for (int outer = 0; outer < at; outer++)
        loops += script->lines[outer].kind == FOR && ocl_script_block_end(script, outer) > at;
    return loops;
}

static bool follows_if(const struct ocl_script *script, int at)
{
    int previous = at - 1;
    while (previous >= 0 && script->lines[previous].depth > script->lines[at].depth)
        previous--;
    return previous >= 0 && script->lines[previous].kind == IF &&
           script->lines[previous].depth == script->lines[at].depth;
}

bool ocl_script_is_well_formed(const struct ocl_script *script)
{
    for (int at = 0; at < script->count; at++) {
        const struct line *line = &script->lines[at];
        if (line->depth > MAX_DEPTH)
            return false;
        if (opens_block(line) != (ocl_script_block_end(script, at) > at + 1))
            return false;
        if (line->kind == ELSE && !follows_if(script, at))
            return false;
        if ((line->kind == BREAK || line->kind == CONTINUE) &&
            ocl_script_loop_depth(script, at) == 0)
            return false;
    }
    return true;
}

void ocl_script_insert(struct ocl_script *script, int at, struct line line)
{
    OCL_ASSERT(script->count < MAX_LINES);
    memmove(&script->lines[at + 1], &script->lines[at], (script->count - at) * sizeof line);
    script->lines[at] = line;
    script->count++;
}

void ocl_script_remove(struct ocl_script *script, int at)
{
    struct line *lines = script->lines;
    for (int inner = ocl_script_block_end(script, at) - 1; inner > at; inner--)
        lines[inner].depth--;
    script->count--;
    memmove(&lines[at], &lines[at + 1], (script->count - at) * sizeof *lines);
}
