#include "script.h"

size_t script_group_size(const struct script *script)
{
    return script->shape[0] * script->shape[1] * script->shape[2];
}

cl_uint script_dimensions(const struct script *script)
{
    return 1 + (script->shape[1] > 1) + (script->shape[2] > 1);
}

bool script_uses(const struct script *script, enum storage storage)
{
    for (int at = 0; at < script->count; at++)
        if (script->lines[at].left.storage == storage || script->lines[at].right.storage == storage)
            return true;
    return false;
}

int script_block_end(const struct script *script, int at)
{
    int end = at + 1;
    while (end < script->count && script->lines[end].depth > script->lines[at].depth)
        end++;
    return end;
}

int script_loop_depth(const struct script *script, int at)
{
    int loops = 0;
    for (int outer = 0; outer < at; outer++)
        loops += script->lines[outer].kind == FOR && script_block_end(script, outer) > at;
    return loops;
}

static bool follows_if(const struct script *script, int at)
{
    int previous = at - 1;
    while (previous >= 0 && script->lines[previous].depth > script->lines[at].depth)
        previous--;
    return previous >= 0 && script->lines[previous].kind == IF &&
           script->lines[previous].depth == script->lines[at].depth;
}

bool script_is_well_formed(const struct script *script)
{
    for (int at = 0; at < script->count; at++) {
        const struct line *line = &script->lines[at];
        if (line->depth > MAX_DEPTH)
            return false;
        if (opens_block(line) != (script_block_end(script, at) > at + 1))
            return false;
        if (line->kind == ELSE && !follows_if(script, at))
            return false;
        if ((line->kind == BREAK || line->kind == CONTINUE) && script_loop_depth(script, at) == 0)
            return false;
    }
    return true;
}

void script_insert(struct script *script, int at, struct line line)
{
    OCL_ASSERT(script->count < MAX_LINES);
    memmove(&script->lines[at + 1], &script->lines[at], (script->count - at) * sizeof line);
    script->lines[at] = line;
    script->count++;
}

void script_remove(struct script *script, int at)
{
    struct line *lines = script->lines;
    for (int inner = script_block_end(script, at) - 1; inner > at; inner--)
        lines[inner].depth--;
    script->count--;
    memmove(&lines[at], &lines[at + 1], (script->count - at) * sizeof *lines);
}
