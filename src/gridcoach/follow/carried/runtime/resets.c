/* Linked to a C or C++ program whose variables can be reset. resetting.py describes the file that it reads. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_VARIABLES = 256 };
static int turn, is_chosen[MOST_VARIABLES], last_turn[MOST_VARIABLES];
static void *first[MOST_VARIABLES];

void gridcoach_turn(void) {
    FILE *file = turn++ ? NULL : fopen("gridcoach.reset", "r");
    int number;
    while (file && fscanf(file, "%d", &number) == 1) is_chosen[number] = 1;
    if (file) fclose(file);
}

/* A static variable's place is passed at every call of its function, and only a case's first counts. */
int gridcoach_due(int number) {
    if (!is_chosen[number] || last_turn[number] == turn) return 0;
    last_turn[number] = turn;
    return 1;
}

void gridcoach_reset_bytes(int number, void *place, unsigned long bytes) {
    if (!first[number]) first[number] = memcpy(malloc(bytes), place, bytes);
    else if (memcmp(place, first[number], bytes)) memcpy(place, first[number], bytes);
}

#ifdef __cplusplus
}
#endif
