#ifndef CLAFOUTIS_SELFTEST_FUZZ_H
#define CLAFOUTIS_SELFTEST_FUZZ_H

/* Each target defines this. It may die(), and aborts where a property does not hold. */
void parse(const char *path);
/* From here on, to die() is a fault too. */
void input_was_accepted(void);
void require(int condition);

#endif
