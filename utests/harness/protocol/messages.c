#include "messages.h"

static const char *const request_kinds[] = {"set up", "inventory", "open", "run", "batch"};
static const struct shape request_kind_shape = {ENUM_OF(request_kinds)};

static const struct member set_up_members[] = {
    MEMBER(struct set_up, libraries, words_shape),
    MEMBER(struct set_up, device, device_shape),
    MEMBER(struct set_up, files, named_texts_shape),
    MEMBER(struct set_up, kernel_cache, text_shape),
    MEMBER(struct set_up, via, text_shape),
    MEMBER(struct set_up, board, text_shape),
    MEMBER(struct set_up, snapshot, text_shape),
    MEMBER(struct set_up, trace, text_shape),
    MEMBER(struct set_up, dumped_check, text_shape),
    MEMBER(struct set_up, in_process, flag_shape),
    MEMBER(struct set_up, wants_code_hash, flag_shape),
};
const struct shape set_up_shape = {RECORD_OF(struct set_up, set_up_members)};

static const struct member assignment_members[] = {
    MEMBER(struct assignment, case_index, size_shape),
    MEMBER(struct assignment, variant_index, size_shape),
    MEMBER(struct assignment, name, text_shape),
    MEMBER(struct assignment, params, text_shape),
    MEMBER(struct assignment, seed, whole_shape),
    MEMBER(struct assignment, named_exactly, flag_shape),
    MEMBER(struct assignment, finished_checks, words_shape),
};
static const struct shape assignment_shape = {RECORD_OF(struct assignment, assignment_members)};

static const struct member batch_members[] = {
    MEMBER(struct batch, iterations, size_shape),
    MEMBER(struct batch, poison_first, flag_shape),
};
static const struct shape batch_shape = {RECORD_OF(struct batch, batch_members)};

static const struct member request_members[] = {
    MEMBER(struct request, kind, request_kind_shape),
    MEMBER(struct request, set_up, set_up_shape),
    MEMBER(struct request, assignment, assignment_shape),
    MEMBER(struct request, batch, batch_shape),
};
const struct shape request_shape = {RECORD_OF(struct request, request_members)};

static const char *const reply_kinds[] = {"outcome",       "sample",       "opened",
                                          "check entered", "check ended",  "long iteration",
                                          "hang",          "wrong driver", "parts"};
_Static_assert(COUNT(reply_kinds) == REPLY_PARTS + 1, "each kind of reply has a name");
static const struct shape reply_kind_shape = {ENUM_OF(reply_kinds)};

static const struct member inventory_members[] = {
    MEMBER(struct inventory, platforms, words_shape),
    MEMBER(struct inventory, devices, devices_shape),
    MEMBER(struct inventory, driver, driver_identity_shape),
    MEMBER(struct inventory, files, named_texts_shape),
    MEMBER(struct inventory, load_errors, words_shape),
};
static const struct shape inventory_shape = {RECORD_OF(struct inventory, inventory_members)};

static const struct member reply_members[] = {
    MEMBER_ALWAYS(struct reply, kind, reply_kind_shape),
    MEMBER(struct reply, check, check_shape),
    MEMBER(struct reply, lost, flag_shape),
    MEMBER(struct reply, sample, sample_shape),
    MEMBER(struct reply, expected_seconds, amount_shape),
    MEMBER(struct reply, parts, text_shape),
    MEMBER(struct reply, traits, text_shape),
    MEMBER(struct reply, facts, facts_shape),
    MEMBER(struct reply, inventory, inventory_shape),
};
const struct shape reply_shape = {RECORD_OF(struct reply, reply_members)};

void request_free(struct request *request)
{
    codec_free(&request_shape, request);
}

void reply_free(struct reply *reply)
{
    codec_free(&reply_shape, reply);
}
