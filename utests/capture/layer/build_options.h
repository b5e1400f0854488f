/* Parts a build's options into its folders of headers and the rest. */
#ifndef CLAFOUTIS_LAYER_BUILD_OPTIONS_H
#define CLAFOUTIS_LAYER_BUILD_OPTIONS_H

#include "words.h"

/* One line, to be freed, without -I or what makes a library. `options` may be NULL. */
char *build_options_split(const char *options, struct words *folders);

#endif
