/* Linked to an edited C or C++ program. edits/copies.py describes the job, and how work is counted. */
#include <stdio.h>
#include <stdlib.h>
#include "edits.h"

int gridcoach_edit;
char gridcoach_site[1 << 16];
static long allowed, ticks;

static void tell_work(void) {
    static char marks[1 << 15];
    long count = 0;
    while (count < ticks / 64 && count < (long)sizeof marks) marks[count++] = 1;
    fwrite(marks, 1, count, stderr);
    fflush(stderr);
}

__attribute__((constructor(101))) static void start(void) {
    FILE *job = fopen("gridcoach.job", "r");
    int site;
    if (!job || fscanf(job, "%ld %d", &allowed, &gridcoach_edit) != 2) exit(1);
    while (fscanf(job, "%d", &site) == 1) gridcoach_site[site] = 1;
    fclose(job);
    atexit(tell_work);
}

void gridcoach_tick(void) {
    if (++ticks < allowed) return;
    tell_work();
    _Exit(1);
}
