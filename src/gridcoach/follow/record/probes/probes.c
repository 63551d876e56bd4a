/* Linked to a probed C or C++ program, and logs what its probes see. record/log.py describes the log.
   It is a file of its own, so that neither its headers nor the learner's macros disturb the other. */
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_PLACES = 8192, MOST_VARIABLES = 2048, MOST_TEXT = 1 << 17, MOST_FIELDS = 12, MOST_IN_A_CELL = 8 };
static int side, most_passings, passings[MOST_PLACES];
static long budget;
static FILE *file;
static char text[MOST_TEXT + 64], *shown[MOST_VARIABLES];
static int length;
static jmp_buf rescue;
static volatile int reading;

static void catch_signal(int number);

static void on_signal(int number) {
    if (reading) {
        catch_signal(number);
        longjmp(rescue, 1);
    }
    fflush(file);
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_signal(int number) {
#ifdef _WIN32
    signal(number, on_signal);
#else
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = on_signal;
    action.sa_flags = SA_NODEFER;
    sigaction(number, &action, NULL);
#endif
}

__attribute__((constructor(101))) static void start(void) {
    FILE *window = fopen("gridcoach.window", "r");
    file = fopen("gridcoach.probe", "a");
    if (!window || !file || fscanf(window, "%d %d %ld", &side, &most_passings, &budget) != 3) exit(1);
    catch_signal(SIGSEGV);
    catch_signal(SIGABRT);
    catch_signal(SIGFPE);
    catch_signal(SIGILL);
#ifndef _WIN32
    catch_signal(SIGBUS);
    catch_signal(SIGTRAP);
#endif
}

void gridcoach_at(int statement) {
    fprintf(file, "%d ", statement);
    if (--budget >= 0) return;
    fputs("\ncut\n", file);
    fflush(file);
    _Exit(0);
}

int gridcoach_wanted(int place) {
    if (place >= MOST_PLACES) return 0;
    if (passings[place]++ == most_passings) fprintf(file, "\n!%d\n", place);
    return passings[place] <= most_passings;
}

void gridcoach_passed(int place) { fprintf(file, "\n@%d\n", place); }

/* A probe cannot know how far a pointer reaches, so it reads on until that would fault. */
int gridcoach_readable(const void *place) {
    reading = 1;
    if (setjmp(rescue)) return reading = 0;
    reading = *(const volatile char *)place * 0;
    return 1;
}

int gridcoach_most(int depth, int levels) { return depth > 1 ? MOST_IN_A_CELL : depth || levels > 1 ? side : side * side; }

static void add(char character) {
    if (length < MOST_TEXT) text[length++] = character;
}

static void add_digits(unsigned long long number) {
    if (number > 9) add_digits(number / 10);
    add('0' + number % 10);
}

void gridcoach_number(long long number) {
    if (number < 0) add('-');
    add_digits(number < 0 ? -(unsigned long long)number : number);
    add(',');
}

void gridcoach_open(void) { add('['); }

static int ends_in_nothing(void) {
    if (length >= 3 && !memcmp(text + length - 3, "[],", 3)) return 3;
    return length >= 3 && !memcmp(text + length - 2, "0,", 2) && strchr(",[", text[length - 3]) ? 2 : 0;
}

void gridcoach_close(int trims) {
    for (int spare; trims && (spare = ends_in_nothing());) length -= spare;
    length -= text[length - 1] == ',';
    add(']');
    add(',');
}

/* A struct, a pair or a tuple is taken for a row of ints. */
void gridcoach_record(const void *first, int bytes) {
    int field, fields = bytes / (int)sizeof field;
    gridcoach_open();
    for (int k = 0; k < fields && k < MOST_FIELDS; k++) {
        memcpy(&field, (const char *)first + k * sizeof field, sizeof field);
        gridcoach_number(field);
    }
    gridcoach_close(0);
}

/* Logs the value that was put together, if the variable last held another. */
void gridcoach_show(int variable) {
    if (length && length < MOST_TEXT) text[length - 1] = 0;
    else strcpy(text, "null");
    length = 0;
    if (variable >= MOST_VARIABLES || (shown[variable] && !strcmp(shown[variable], text))) return;
    fprintf(file, "\n=%d %s", variable, text);
    shown[variable] = strcpy((char *)realloc(shown[variable], strlen(text) + 1), text);
}

#ifdef __cplusplus
}
#endif
