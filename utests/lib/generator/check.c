/* A script as a test. */
#include "script.h"
#include "utests/api/fuzz.h"

static bool gives_wrong_result(const struct ocl_script *script)
{
    ocl_script_build(script);
    return ocl_script_run(script) != NULL;
}

void ocl_check_script(struct ocl_script *script, size_t builds)
{
    ocl_script_build(script);
    OCL_CHECK("results") {
        /* --dump makes its reproducer from the last launch. */
        if (ocl_dumped_check()) {
            if (ocl_script_run(script))
                ocl_script_shrink(script, gives_wrong_result, builds);
            ocl_script_build(script);
        }
        const char *differences = ocl_script_compare(script, true);
        if (differences)
            OCL_FAIL("%s%s", differences, ocl_script_source(script));
    }
}

static const char *trait_of(const struct line *line)
{
    static const char *const traits[] = {
        [ATOMIC_ADD] = "atomic", [BARRIER] = "barrier", [BREAK] = "break", [CONTINUE] = "continue",
        [RETURN] = "return",     [IF] = "if",           [FOR] = "loop"};
    return traits[line->kind];
}

static const char *traits_of(const struct ocl_script *script)
{
    struct ocl_text traits = {0};
    for (int at = 0; at < script->count; at++) {
        const char *trait = trait_of(&script->lines[at]);
        if (trait)
            ocl_append(&traits, "%s ", trait);
    }
    return traits.chars;
}

void ocl_script_drop_parts(struct ocl_script *script)
{
    for (int at = script->count - 1; at >= 0; at--) {
        const bool is_empty_block =
            opens_block(&script->lines[at]) && ocl_script_block_end(script, at) == at + 1;
        if (is_empty_block || !ocl_keeps_part(at))
            ocl_script_remove(script, at);
    }
    if (!ocl_script_predict(script, &(struct prediction){0}))
        ocl_skip("the statements that are left make no valid kernel");
    ocl_parts_chosen(traits_of(script));
}
