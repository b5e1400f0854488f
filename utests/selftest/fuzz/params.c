/* The normal form of --param reads as itself, and fills a variant's name. */
#include "params.h"
#include "files.h"
#include "fuzz.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

void parse(const char *path)
{
    static const char declared[] = "n=4 width=128";
    char *text = file_read(path, 1 << 20, NULL), *normal = params_normalise(text, "--param");
    input_was_accepted();

    char *again = params_normalise(normal, "the normal form");
    require(text_equal(again, normal));
    char *params = params_override(declared, normal);
    char *name = params_expand("case/{n}", params, declared);
    require(text_equal(params, declared) == text_equal(name, "case/4"));
    free(name);
    free(params);
    free(again);
    free(normal);
    free(text);
}
