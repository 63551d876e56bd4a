/* Goes before a C or C++ source that opens files: it then reads the board, and writes only here. */
#ifdef __cplusplus
#include <cstdio>
#endif
#include <stdio.h>
static inline const char *gridcoach_path(const char *path, const char *mode, FILE *stream) {
    if (!path || !__builtin_strncmp(path, "/dev/", 5)) return path;
    if (stream == stderr) return "gridcoach.log";
    if (mode[0] != 'r') return stream == stdout ? "gridcoach.reopened" : "gridcoach.out";
    FILE *mark = fopen("gridcoach.read", "w");
    if (mark) fclose(mark);
    return "gridcoach.in";
}
#define fopen(path, mode) fopen(gridcoach_path(path, mode, NULL), mode)
#define freopen(path, mode, stream) freopen(gridcoach_path(path, mode, stream), mode, stream)
#define fopen_s(file, path, mode) (!(*(file) = fopen(path, mode)))
#define freopen_s(file, path, mode, stream) (!(*(file) = freopen(path, mode, stream)))
