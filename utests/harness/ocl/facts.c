#include "facts.h"

#include "hash.h"
#include "result.h"
#include "text.h"
#include "utests/utest_helper.h"

static json_t *facts;
static uint64_t identity;

void facts_reset(void)
{
    json_decref(facts);
    facts = ocl_is_benchmark() ? json_object() : NULL;
    identity = HASH_START;
}

json_t *facts_section(const char *name)
{
    if (facts && !json_object_get(facts, name))
        json_object_set_new(facts, name, json_object());
    return json_object_get(facts, name);
}

void facts_add_to_identity(const char *text)
{
    if (facts && text)
        identity = hash_text(identity, text);
}

json_t *facts_collect(void)
{
    char *digits = hash_digits(identity);
    json_object_set_new(facts, "identity", json_string(digits));
    free(digits);
    return json_incref(facts);
}

void ocl_note(const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    json_object_set_new(facts_section("notes"), key, json_printable(text));
    free(text);
}
