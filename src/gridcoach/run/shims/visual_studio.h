/* Visual Studio's checked functions. Each does what its plain twin does, which is what the learner will submit:
   a size is passed over, not enforced. <string.h> is left out, since it takes the name `index`. */
#include <stdarg.h>
#include <stdio.h>

#define GRIDCOACH_FUNCTION __attribute__((unused)) static
#define GRIDCOACH_EIGHT(all, k) all[k], all[k + 1], all[k + 2], all[k + 3], all[k + 4], all[k + 5], all[k + 6], all[k + 7]
#define GRIDCOACH_ALL(all) GRIDCOACH_EIGHT(all, 0), GRIDCOACH_EIGHT(all, 8), GRIDCOACH_EIGHT(all, 16), GRIDCOACH_EIGHT(all, 24)

/* A size follows the place of each %c, %s and %[...]. */
GRIDCOACH_FUNCTION int gridcoach_scan(FILE *stream, const char *text, const char *format, ...) {
    void *places[32] = {0};
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; at && count < 32 && (at = __builtin_strchr(at, '%'));) {
        int is_stored = at[1] != '*' && at[1] != '%';
        at += 1 + __builtin_strspn(at + 1, "*0123456789hlLjzt");
        if (!*at) break;
        if (is_stored) places[count++] = va_arg(arguments, void *);
        if (is_stored && __builtin_strchr("cCsS[", *at)) (void)va_arg(arguments, unsigned);
        /* A set's first member may be its closing bracket. */
        at = *at == '[' && at[1] ? __builtin_strchr(at + 2 + (at[1] == '^' && at[2]), ']') : at + 1;
    }
    va_end(arguments);
    return stream ? fscanf(stream, format, GRIDCOACH_ALL(places)) : sscanf(text, format, GRIDCOACH_ALL(places));
}
#define gridcoach_scanf_s(...) gridcoach_scan(stdin, 0, __VA_ARGS__)
#define gridcoach_fscanf_s(stream, ...) gridcoach_scan(stream, 0, __VA_ARGS__)
#define gridcoach_sscanf_s(text, ...) gridcoach_scan(0, text, __VA_ARGS__)
#define gridcoach_printf_s printf
#define gridcoach_fprintf_s fprintf
#define gridcoach_fopen_s(file, path, mode) (!(*(file) = gridcoach_fopen(path, mode)))
#define gridcoach_freopen_s(file, path, mode, stream) (!(*(file) = gridcoach_freopen(path, mode, stream)))

GRIDCOACH_FUNCTION int gridcoach_sprintf_s(char *to, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(to, size, format, arguments);
    va_end(arguments);
    return length;
}
GRIDCOACH_FUNCTION char *gridcoach_gets_s(char *to, size_t size) {
    size_t length = 0;
    int next;
    (void)size;
    while ((next = getchar()) != EOF && next != '\n') to[length++] = (char)next;
    to[length] = 0;
    return next == EOF && !length ? 0 : to;
}
GRIDCOACH_FUNCTION int gridcoach_strcpy_s(char *to, size_t size, const char *from) {
    return (void)size, __builtin_strcpy(to, from), 0;
}
GRIDCOACH_FUNCTION int gridcoach_strcat_s(char *to, size_t size, const char *from) {
    return (void)size, __builtin_strcat(to, from), 0;
}
GRIDCOACH_FUNCTION int gridcoach_memcpy_s(void *to, size_t size, const void *from, size_t count) {
    return (void)size, __builtin_memmove(to, from, count), 0;
}
#define gridcoach_memmove_s gridcoach_memcpy_s

#ifdef __cplusplus
/* In C++, an array tells its own size. */
template <size_t Size, class... Values> int gridcoach_sprintf_s(char (&to)[Size], const char *format, Values... values) {
    return gridcoach_sprintf_s(to, Size, format, values...);
}
template <size_t Size> char *gridcoach_gets_s(char (&to)[Size]) { return gridcoach_gets_s(to, Size); }
template <size_t Size> int gridcoach_strcpy_s(char (&to)[Size], const char *from) { return gridcoach_strcpy_s(to, Size, from); }
template <size_t Size> int gridcoach_strcat_s(char (&to)[Size], const char *from) { return gridcoach_strcat_s(to, Size, from); }
#endif
