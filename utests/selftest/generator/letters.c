/* Generators that need no kernel, so that the tests of --fuzz are quick. Their work is a list of
 * letters, and the variable SELFTEST_FAULTS says which of those the pretended driver gets wrong. */
#include "utests/api/fuzz.h"
#include "utests/utest_helper.h"

#include <unistd.h>

enum { LENGTH = 24, ALPHABET = 8 };

static bool is_planted(const char *fault)
{
    const char *faults = getenv("SELFTEST_FAULTS");
    return faults && strstr(faults, fault);
}

/* The first three seeds fail with one message, and each needs its own set of letters for that. */
static bool has_needed_letters(const char *kept)
{
    static const char *const needed[] = {"ab", "a", "abcde"};
    const size_t place = (size_t)ocl_param("seed") % 1000000 - 1;
    return place < OCL_COUNT(needed) && !needed[place][strspn(needed[place], kept)];
}

static void letters(void)
{
    char kept[2 * LENGTH + 1] = "", *end = kept;
    for (size_t i = 0; i < LENGTH; i++) {
        const char letter = (char)('a' + ocl_random_below(ALPHABET));
        if (ocl_keeps_part(i))
            end += sprintf(end, "%s%c", *kept ? " " : "", letter);
    }
    if (is_planted("skip"))
        ocl_skip("no letters here");
    ocl_parts_chosen(kept);

    OCL_CHECK("results") {
        if (is_planted("crash") && strstr(kept, "e f"))
            abort();
        while (is_planted("hang") && strchr(kept, 'g'))
            pause();
        if (is_planted("flake") && access("flaked", F_OK) != 0) {
            fclose(fopen("flaked", "w"));
            OCL_FAIL("wrong for once");
        }
        const char *mark = ocl_format("raced%d", (int)ocl_param("seed"));
        if (is_planted("race") && access(mark, F_OK) != 0) {
            fclose(fopen(mark, "w"));
            OCL_FAIL("stale letters: %s", kept);
        }
        OCL_ASSERTM(!is_planted("sets") || !has_needed_letters(kept), "wrong letters");
        const bool is_wrong = strstr(kept, "a b") || strstr(kept, "c d");
        OCL_ASSERTM(!is_planted("wrong") || !is_wrong, "wrong letters");
    }
}

OCL_CASE(letters, "Fails on some pairs of letters.")
{
    ocl_fuzzable("list_{seed}", 1);
    OCL_UTEST("list_{seed}", .params = "seed=1");
    OCL_UTEST("plain", .params = "seed=1");
}
