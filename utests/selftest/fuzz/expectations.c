/* A failure is expected if a line of an accepted file says so. */
#include "fuzz.h"
#include "judging.h"

void parse(const char *path)
{
    struct known_faults list = {.file = fails_file_read(path)};
    const struct expectations expectations = {.lists = &list, .count = 1};
    input_was_accepted();

    for (size_t i = 0; i < list.file.count; i++) {
        const struct listing *listing = &list.file.listings[i];
        struct result result = result_new(listing->variant, STATUS_FAIL);
        expectations_apply(&expectations, &result);
        const bool listed =
            listing->statuses & STATUS_BIT(STATUS_FAIL) && listing_covers(listing, "");
        require(!listed || result.status == STATUS_EXPECTED_FAIL);
        result_free(&result);
    }
    fails_file_free(&list.file);
}
