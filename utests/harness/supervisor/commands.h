/* Command lines for a shell. Each is to be freed. */
#ifndef CLAFOUTIS_SUPERVISOR_COMMANDS_H
#define CLAFOUTIS_SUPERVISOR_COMMANDS_H

#include "options.h"

char *command_as_typed(const struct options *options);
/* Runs one variant again. `device_index` is NULL where there is no choice. */
char *command_for_variant(const struct options *options, const struct variant *variant,
                          const char *device_index);

#endif
