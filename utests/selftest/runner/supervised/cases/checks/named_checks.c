/* Named checks that take their worker down, or that fail only at times. */
#include "../../../cases/trace.h"

#include <pthread.h>

static void crashes(void)
{
    OCL_CHECK("before")
        trace("before");
    OCL_CHECK("wrong")
        OCL_ASSERTM(false, "a wrong result");
    OCL_CHECK("outer") {
        OCL_CHECK("crash") {
            puts("last words");
            abort();
        }
    }
    OCL_CHECK("exit")
        exit(0);
    OCL_CHECK("absent")
        ocl_skip("no such feature");
    OCL_CHECK("after")
        trace("after");
}

static void hangs(void)
{
    OCL_CHECK("before")
        trace("before");
    for (int i = 0; i < 40; i++)
        OCL_CHECK("hang%d", i)
            hang();
}

static void *fail_on_thread(void *unused)
{
    OCL_ASSERTM(false, "on another thread");
    return unused;
}

static void thread(void)
{
    OCL_CHECK("thread") {
        pthread_t other;
        pthread_create(&other, NULL, fail_on_thread, NULL);
        pthread_join(other, NULL);
    }
    OCL_CHECK("after")
        trace("after");
}

static void flaky(void)
{
    OCL_CHECK("steady")
        OCL_ASSERTM(!*setting("SELFTEST_STEADY"), "told to fail");
    OCL_CHECK("once")
        OCL_ASSERTM(!is_first_time("flaky"), "the first time");
}

static void outside(void)
{
    OCL_CHECK("inside")
        trace("inside");
    OCL_ASSERTM(false, "after the checks");
}

static void many_failures(void)
{
    for (int i = 0; i < 30; i++)
        OCL_CHECK("width%d", i)
            OCL_FAIL("wrong at %d", i);
}

static void all_skipped(void)
{
    OCL_CHECK("large")
        ocl_skip_for_machine("too little memory");
}

static bool damaged;

static void culprit(void)
{
    OCL_CHECK("own")
        damaged = true;
}

static void victim(void)
{
    OCL_CHECK("always")
        OCL_ASSERTM(false, "whatever ran before");
    OCL_CHECK("after_damage")
        OCL_ASSERT(!damaged);
}

OCL_NAMED_CASE(checks, "checks", crashes, "Holds named checks that end in every way.")
{
    OCL_UTEST("crashes");
    OCL_UTEST("hangs", .run = hangs);
    OCL_UTEST("thread", .run = thread);
    OCL_UTEST("flaky", .run = flaky);
    OCL_UTEST("outside", .run = outside);
    OCL_UTEST("many_failures", .run = many_failures);
    OCL_UTEST("all_skipped", .run = all_skipped);
    OCL_UTEST("culprit", .run = culprit);
    OCL_UTEST("victim", .run = victim);
}
