/* The harness has functions and variables of these names too. That this links is the test. */
int options, median;
