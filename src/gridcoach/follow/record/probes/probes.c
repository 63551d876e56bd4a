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

enum { MOST_SIDE = 66, MOST_VARIABLES = 1024 };
typedef struct {
    int height, lengths[MOST_SIDE];
    long long cells[MOST_SIDE * MOST_SIDE];
} Grid;

int gridcoach_size, gridcoach_side, gridcoach_shortest;
static long budget;
static FILE *file;
static Grid now, *shown[MOST_VARIABLES];
static jmp_buf rescue;
static volatile int reading;

static void catch_signal(int number);

/* A probe cannot know how far a pointer reaches, so a fault while it reads only ends that row. */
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
    file = fopen("gridcoach.probe", "w");
    if (!window || !file) exit(1);
    if (fscanf(window, "%d %d %d %ld", &gridcoach_size, &gridcoach_side, &gridcoach_shortest, &budget) != 4) exit(1);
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
    if (--budget < 0) {
        fputs("\ncut\n", file);
        fflush(file);
        _Exit(0);
    }
}

void gridcoach_value(int operand, long long value) { fprintf(file, "\nvalue %d %lld\n", operand, value); }

/* Adds cells to a row. Of each, `width` bytes are a signed number. */
void gridcoach_cells(int row, const void *first, int count, int stride, int width) {
    now.height = row + 1;
    reading = 1;
    if (!setjmp(rescue))
        for (int i = 0; i < count; i++) {
            const void *cell = (const char *)first + i * stride;
            now.cells[row * gridcoach_side + now.lengths[row]] =
                width == 1   ? *(const signed char *)cell
                : width == 2 ? *(const short *)cell
                : width == 4 ? *(const int *)cell
                             : *(const long long *)cell;
            ((volatile int *)now.lengths)[row]++;
        }
    reading = 0;
}

/* Logs the rows that were added, if they differ from what the variable last held. */
void gridcoach_show(int statement, int variable) {
    if (now.height && variable < MOST_VARIABLES) {
        if (!shown[variable]) shown[variable] = (Grid *)calloc(1, sizeof(Grid));
        Grid *old = shown[variable];
        int changed = 0;
        for (int r = 0; r < now.height; r++) {
            int start = r * gridcoach_side, length = now.lengths[r];
            size_t bytes = length * sizeof(long long);
            if (r < old->height && length == old->lengths[r] && !memcmp(now.cells + start, old->cells + start, bytes))
                continue;
            if (!changed++) fprintf(file, "\ngrid %d %d %d", statement, variable, now.height);
            fprintf(file, "|%d", r);
            for (int c = 0; c < length; c++) fprintf(file, " %lld", now.cells[start + c]);
            memcpy(old->cells + start, now.cells + start, bytes);
            old->lengths[r] = length;
            budget -= length;
        }
        if (changed) fputc('\n', file), old->height = now.height;
    }
    now.height = 0;
    memset(now.lengths, 0, sizeof now.lengths);
}

#ifdef __cplusplus
}
#endif
