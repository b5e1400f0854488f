#include "variant_run.h"

#include "case_facts.h"
#include "device_session.h"
#include "random_input.h"

static void run_case(void)
{
    device_session_begin_case();
    execution_current()->variant->run();
    /* A C++ case returns here even after a failure, and has no handler left to throw to. */
    ocl_set_unwinder(NULL);
    if (execution_outcome()->kind != OUTCOME_PASS || execution_is_skipping())
        return;
    checks_assert_closed();
    timing_check_case();
}

static void make_pass(const struct execution *execution, const struct pacer *pacer)
{
    execution_begin(execution);
    random_input_reset(execution->seed, execution->name);
    facts_reset();
    timing_begin_case(pacer);
    checks_begin_pass();
    execution_step(run_case);
}

/* The clean-up stops at each overrun that it finds, and those belong to the check that failed. */
static void clean_up_after_failed_check(const struct execution *execution)
{
    do {
        execution_begin(execution);
        execution_step(device_session_end_case);
    } while (execution_outcome()->kind == OUTCOME_FAIL);
}

const struct outcome *variant_run(const struct execution *execution, const struct pacer *pacer,
                                  bool clean_up_after_failure)
{
    for (;;) {
        make_pass(execution, pacer);
        const bool failed = execution_outcome()->kind == OUTCOME_FAIL;
        const bool ended_in_check = checks_end_pass(execution_outcome());
        if (ended_in_check && failed)
            clean_up_after_failed_check(execution);
        else if (!failed || clean_up_after_failure)
            execution_step(device_session_end_case);
        if (!ended_in_check || pacer || execution_outcome()->kind == OUTCOME_FAIL)
            return execution_outcome();
    }
}
