/* A failure is expected exactly if a line of an accepted file says so. */
#include "expectations.h"
#include "fuzz.h"

void parse(const char *path)
{
    struct expectations expectations = {0};
    expectations_read(&expectations, path);
    input_was_accepted();

    const char *name;
    json_t *statuses;
    json_object_foreach(expectations.statuses, name, statuses) {
        struct result result = result_new(name, STATUS_FAIL);
        expectations_apply(&expectations, &result);
        const bool listed = json_integer_value(statuses) & 1 << STATUS_FAIL;
        require(listed == (result.status == STATUS_EXPECTED_FAIL));
        result_free(&result);
    }
    expectations_free(&expectations);
}
