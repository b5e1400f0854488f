#include "variant_run.h"

#include "case_facts.h"
#include "device_session.h"
#include "forms.h"
#include "params.h"
#include "random_input.h"

static void run_case(void)
{
    const struct worker_attempt *attempt = steps_attempt();
    device_session_begin_case();
    if (attempt->via && attempt->variant->via && attempt->variant->via != attempt->via)
        ocl_skip("has a form of its own, which is not --via's");
    if (attempt->via || attempt->variant->via)
        facts_add_to_identity(form_name(attempt->via ? attempt->via : attempt->variant->via));
    attempt->variant->run();
    /* A C++ case returns here even after a failure, and has no handler left to throw to. */
    ocl_set_unwinder(NULL);
    if (steps_outcome()->kind != OUTCOME_PASS || steps_is_skipping())
        return;
    checks_assert_closed();
    timing_check_case();
}

static void make_pass(const struct worker_attempt *attempt, const struct pacer *pacer)
{
    steps_begin(attempt);
    if (attempt->is_generated)
        random_input_reset(params_find(attempt->params, "seed"), attempt->variant->name);
    else
        random_input_reset(attempt->seed, attempt->name);
    facts_reset();
    timing_begin_case(pacer);
    checks_begin_pass();
    steps_run(run_case);
}

/* The clean-up stops at each overrun that it finds, and those belong to the check that failed. */
static void clean_up_after_failed_check(const struct worker_attempt *attempt)
{
    do {
        steps_begin(attempt);
        steps_run(device_session_end_case);
    } while (steps_outcome()->kind == OUTCOME_FAIL);
}

const struct outcome *variant_run(const struct worker_attempt *attempt, const struct pacer *pacer,
                                  bool clean_up_after_failure)
{
    for (;;) {
        make_pass(attempt, pacer);
        const bool failed = steps_outcome()->kind == OUTCOME_FAIL;
        const bool ended_in_check = checks_end_pass(steps_outcome());
        if (ended_in_check && failed)
            clean_up_after_failed_check(attempt);
        else if (!failed || clean_up_after_failure)
            steps_run(device_session_end_case);
        if (!ended_in_check || pacer || steps_outcome()->kind == OUTCOME_FAIL)
            return steps_outcome();
    }
}
