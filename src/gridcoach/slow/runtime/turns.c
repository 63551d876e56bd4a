/* Linked to a counting C or C++ program. turns.py describes its two files. */
#include <stdio.h>
#include <stdlib.h>
#include "turns.h"

static long long turns[4096], logged[4096];
static long most;
static int watched;
static FILE *log_file;

__attribute__((constructor(101))) static void start(void) {
    FILE *job = fopen("gridcoach.most", "r");
    if (!job || fscanf(job, "%d %ld", &watched, &most) != 2) exit(1);
    if (!(log_file = fopen("gridcoach.turns", "ab"))) exit(1);
}

void gridcoach_enter(int loop) { turns[loop] = 0; }

void gridcoach_turn(int loop) {
    if (++turns[loop] < 2 * logged[loop]) return;
    logged[loop] = turns[loop];
    /* Older libraries of Windows cannot print a long long. */
    fprintf(log_file, "%d %.0f\n", loop, (double)turns[loop]);
    fflush(log_file);
    if (loop == watched && turns[loop] >= most) _Exit(1);
}
