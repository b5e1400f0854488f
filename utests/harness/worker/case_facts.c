#include "case_facts.h"

#include "hash.h"
#include "text.h"
#include "utests/utest_helper.h"

static struct facts facts;
static uint64_t identity;

void facts_reset(void)
{
    codec_free(&facts_shape, &facts);
    identity = HASH_START;
}

void facts_add_to_identity(const char *text)
{
    if (ocl_is_benchmark() && text)
        identity = hash_text(identity, text);
}

void facts_add_kernel_file(const char *file, const char *source)
{
    if (!ocl_is_benchmark())
        return;
    char *digits = hash_digits(hash_text(HASH_START, source));
    if (!named_texts_find(&facts.details.kernels, file))
        facts_add_to_identity(digits);
    named_texts_set(&facts.details.kernels, file, digits);
    free(digits);
}

static void set_sizes(struct sizes *list, const size_t *sizes, size_t dimensions)
{
    list->count = 0;
    for (size_t i = 0; sizes && i < dimensions; i++)
        APPEND(list->items, list->count, sizes[i]);
}

void facts_add_launch(const char *name, size_t dimensions, const size_t *global,
                      const size_t *local)
{
    struct launches *launches = &facts.details.launches;
    size_t at = 0;
    while (at < launches->count && !text_equal(launches->items[at].kernel, name))
        at++;
    if (at == launches->count)
        APPEND(launches->items, launches->count, (struct launch){.kernel = text_copy(name)});
    set_sizes(&launches->items[at].shape.global, global, dimensions);
    set_sizes(&launches->items[at].shape.local, local, dimensions);
}

void facts_add_phase(const char *name, double seconds)
{
    phases_add(&facts.phases, name, seconds);
}

void facts_set_work(const struct work *work)
{
    codec_free(&work_shape, &facts.work);
    codec_copy(&work_shape, &facts.work, work);
}

struct facts facts_collect(void)
{
    text_replace(&facts.identity, hash_digits(identity));
    return ocl_is_benchmark() ? facts : (struct facts){0};
}

void ocl_note(const char *key, const char *format, ...)
{
    if (!ocl_is_benchmark())
        return;
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    named_texts_set(&facts.details.notes, key, text);
    free(text);
}
