#include "hash.h"

#include "text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

uint64_t hash_text(uint64_t hash, const char *text)
{
    /* The terminator keeps "ab" + "c" apart from "a" + "bc". */
    return hash_bytes(hash, text, strlen(text) + 1);
}

char *hash_digits(uint64_t hash)
{
    return text_format("%016" PRIx64, hash);
}

uint64_t random_fresh_seed(void)
{
    uint64_t seed;
    if (getentropy(&seed, sizeof seed) != 0)
        die("cannot get a random seed: %s", strerror(errno));
    return seed;
}
