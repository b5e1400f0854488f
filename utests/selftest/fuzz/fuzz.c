/* Gives libFuzzer's input to a parser as a file, and outlives the parser's refusal of it. */
#include "fuzz.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static jmp_buf refusal;
static bool parsing, accepted;

/* A refusal ends the real program, so it frees nothing. */
const char *__asan_default_options(void)
{
    return "detect_leaks=0";
}

_Noreturn void __real_exit(int status);

_Noreturn void __wrap_exit(int status)
{
    if (!parsing)
        __real_exit(status);
    require(!accepted);
    longjmp(refusal, 1);
}

void input_was_accepted(void)
{
    accepted = true;
}

void require(int condition)
{
    if (!condition)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int file = memfd_create("input", 0);
    require(write(file, data, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    parsing = true;
    accepted = false;
    if (!setjmp(refusal))
        parse(path);
    parsing = false;
    close(file);
    return 0;
}
