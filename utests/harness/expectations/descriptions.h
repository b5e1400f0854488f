/* faults.txt, which describes each shipped fault once for all the drivers that have it. */
#ifndef CLAFOUTIS_EXPECTATIONS_DESCRIPTIONS_H
#define CLAFOUTIS_EXPECTATIONS_DESCRIPTIONS_H

/* What a listing's comment says of the fault: for "fault: NAME", that fault's description, and
 * otherwise the comment itself, which may be NULL. */
const char *fault_description(const char *comment);

#endif
