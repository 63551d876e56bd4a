/* Goes before a probed C program. C has no overloads, so the rewriter says how deep each array is. */
extern int gridcoach_size, gridcoach_side, gridcoach_shortest;
void gridcoach_at(int), gridcoach_value(int, long long), gridcoach_show(int, int);
void gridcoach_cells(int, const void *, int, int, int);

#define GRIDCOACH_IS_ARRAY(a) (!__builtin_types_compatible_p(__typeof__(a), __typeof__(&(a)[0])))
#define GRIDCOACH_LENGTH(a, most) \
    (GRIDCOACH_IS_ARRAY(a) && sizeof(a) / sizeof((a)[0]) < (most) ? (int)(sizeof(a) / sizeof((a)[0])) : (most))
/* A struct stands for its first int. */
#define GRIDCOACH_ROW(r, a, most) \
    gridcoach_cells(r, (const void *)&(a)[0], GRIDCOACH_LENGTH(a, most), sizeof((a)[0]), \
                    __builtin_classify_type((a)[0]) == 1 ? sizeof((a)[0]) : 4)
#define GRIDCOACH_SEE1(statement, variable, a) \
    if (GRIDCOACH_LENGTH(a, gridcoach_shortest) == gridcoach_shortest) { \
        GRIDCOACH_ROW(0, a, gridcoach_side * gridcoach_side); \
        gridcoach_show(statement, variable); \
    }
#define GRIDCOACH_SEE2(statement, variable, a) \
    if (GRIDCOACH_LENGTH((a)[0], gridcoach_size) == gridcoach_size) { \
        for (int gridcoach_r = 0; gridcoach_r < GRIDCOACH_LENGTH(a, gridcoach_side); gridcoach_r++) \
            GRIDCOACH_ROW(gridcoach_r, (a)[gridcoach_r], gridcoach_side); \
        gridcoach_show(statement, variable); \
    }
#define GRIDCOACH_VALUE(operand, ...) \
    ({ \
        __auto_type gridcoach_v = (__VA_ARGS__) + 0; \
        if (__builtin_classify_type(gridcoach_v) == 1) gridcoach_value(operand, (long long)gridcoach_v); \
        gridcoach_v; \
    })
