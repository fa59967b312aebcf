/* Reads the survey's option --vary KEY=V1,V2,... */
#ifndef HEXCAVE_CLI_VARY_H
#define HEXCAVE_CLI_VARY_H

#include "survey/survey.h"

/*
 * Adds the option's variation to the survey. A wrong value goes to `mistakes`, to be reported along
 * with those of --set. Text of another form is wrong usage.
 */
void vary_take(struct survey *survey, const char *text, struct error *mistakes);

#endif
