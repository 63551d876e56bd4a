/* Goes before a stamped C or C++ program. It includes nothing, since a header's names may clash. */
#ifndef GRIDCOACH_FRAME
/* Learners give this name to a map, which would then stand in for the function that now.c calls. */
#define mmap gridcoach_mmap
#ifdef __cplusplus
extern "C" {
#endif
extern volatile int *gridcoach_now;
#ifdef __cplusplus
}
#endif

struct gridcoach_frame { int line, caller; };

static inline int gridcoach_at(int line) {
    gridcoach_now[0] = line;
    return 1;
}

static inline struct gridcoach_frame gridcoach_enter(void) {
    struct gridcoach_frame outer = {gridcoach_now[0], gridcoach_now[1]};
    gridcoach_now[1] = outer.line;
    return outer;
}

static inline void gridcoach_leave(struct gridcoach_frame *outer) {
    gridcoach_now[0] = outer->line;
    gridcoach_now[1] = outer->caller;
}

#define GRIDCOACH_FRAME \
    __attribute__((cleanup(gridcoach_leave))) struct gridcoach_frame gridcoach_outer = gridcoach_enter();
#endif
