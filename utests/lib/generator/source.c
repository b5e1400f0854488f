/* Prints a script as OpenCL C. */
#include "script.h"

#define AS_TEXT(name, text) #text,
static const char *const term_texts[] = {TERMS(AS_TEXT)};
static const char *const comparison_texts[] = {COMPARISONS(AS_TEXT)};
/* By the number of enclosing loops. */
static const char *const counters[MAX_DEPTH + 1] = {"0", "i", "j", "k"};

static const char *term_text(const struct ocl_script *script, int at, struct operand operand)
{
    struct ocl_text text = {0};
    for (const char *letter = term_texts[operand.term]; *letter; letter++) {
        if (*letter == 'K')
            ocl_append(&text, "%u", operand.number);
        else if (*letter == 'N')
            ocl_append(&text, "%zu", ocl_script_group_size(script));
        else if (*letter == 'C')
            ocl_append(&text, "%s", counters[ocl_script_loop_depth(script, at)]);
        else
            ocl_append(&text, "%c", *letter);
    }
    return text.chars;
}

static const char *operand_text(const struct ocl_script *script, int at, struct operand operand)
{
    const char *term = term_text(script, at, operand);
    switch (operand.storage) {
    case BARE_TERM:
        return term;
    case VARIABLE_A:
        return "a";
    case VARIABLE_B:
        return "b";
    case PRIVATE_P:
        return ocl_format("p[(%s) %% %d]", term, PRIVATE_LENGTH);
    case LOCAL_S:
        return ocl_format("s[%s]", term);
    case LOCAL_T:
        return ocl_format("t[%s]", term);
    default:
        return ocl_format("out[%s]", term);
    }
}

static const char *line_text(const struct ocl_script *script, int at)
{
    static const char *const fences[] = {
        [LOCAL_FENCE] = "CLK_LOCAL_MEM_FENCE",
        [GLOBAL_FENCE] = "CLK_GLOBAL_MEM_FENCE",
        [LOCAL_FENCE | GLOBAL_FENCE] = "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE",
    };
    const struct line *line = &script->lines[at];
    const char *left = operand_text(script, at, line->left);
    const char *right = operand_text(script, at, line->right);
    const char *comparison = comparison_texts[line->comparison];
    switch (line->kind) {
    case ASSIGN:
        return ocl_format("%s = %s;", left, right);
    case MIX:
        return ocl_format("%s = 3 * %s + %s;", left, left, right);
    case ATOMIC_ADD:
        return ocl_format("atomic_add(&%s, (uint)(%s));", left, right);
    case BARRIER:
        return ocl_format("barrier(%s);", fences[line->fences]);
    case BREAK:
        return "break;";
    case CONTINUE:
        return "continue;";
    case RETURN:
        return "return;";
    case IF:
        return ocl_format("if (%s %s %s) {", left, comparison, right);
    case ELSE:
        return "else {";
    default:
        left = counters[ocl_script_loop_depth(script, at) + 1];
        return ocl_format("for (uint %s = 0; %s %s %s; %s++) {", left, left, comparison, right,
                          left);
    }
}

static void append_declarations(struct ocl_text *text, const struct ocl_script *script)
{
    const size_t size = ocl_script_group_size(script);
    if (ocl_script_uses(script, LOCAL_S))
        ocl_append(text, "    local uint s[%zu];\n", size);
    if (ocl_script_uses(script, LOCAL_T))
        ocl_append(text, "    local uint t[%zu];\n", size);

    ocl_append(text, "    const %s l = get_local_id(0)", script->id_type);
    size_t stride = script->shape[0];
    for (cl_uint d = 1; d < ocl_script_dimensions(script); stride *= script->shape[d++])
        ocl_append(text, " + %zu * get_local_id(%u)", stride, d);
    ocl_append(text, ";\n    const uint group = get_group_id(0);\n");
    ocl_append(text, "    global uint *out = results + %zu * group;\n", size);

    ocl_append(text, "    uint a = 100 * (group + 1) + l;\n");
    if (ocl_script_uses(script, VARIABLE_B))
        ocl_append(text, "    uint b = 7 * l + 1;\n");
    if (ocl_script_uses(script, PRIVATE_P))
        ocl_append(text, "    uint p[%d] = {1, 2, 3, 4};\n", PRIVATE_LENGTH);
}

const char *ocl_script_source(const struct ocl_script *script)
{
    struct ocl_text text = {0};
    ocl_append(&text, "kernel void generated(global uint *results, global const uint *in)\n{\n");
    append_declarations(&text, script);
    ocl_append(&text, "\n");
    for (int at = 0; at < script->count; at++) {
        const int next_depth = at + 1 < script->count ? script->lines[at + 1].depth : 0;
        int depth = script->lines[at].depth;
        ocl_append(&text, "%*s%s\n", 4 * (depth + 1), "", line_text(script, at));
        for (; depth > next_depth; depth--)
            ocl_append(&text, "%*s}\n", 4 * depth, "");
    }
    ocl_append(&text, "}\n");
    return text.chars;
}
