/* Goes before a C or C++ source whose calls that open files were renamed: it then reads the board, and writes
   only here. It includes no header, since the source may first define what a header depends on. */
__attribute__((unused)) static const char *gridcoach_path(const char *path, int reads, int writes, int stream) {
    static const char *const kept[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/null", "/dev/urandom"};
    if (!path) return path;
    for (unsigned k = 0; k < sizeof kept / sizeof *kept; k++)
        if (!__builtin_strcmp(path, kept[k])) return path;
    if (stream == 2) return "gridcoach.log";
    return !writes ? "gridcoach.in" : stream == 1 ? "gridcoach.reopened" : reads ? "gridcoach.copy" : "gridcoach.out";
}
__attribute__((unused)) static const char *gridcoach_place(const char *path, const char *mode, int stream) {
    return gridcoach_path(path, *mode == 'r', *mode != 'r' || __builtin_strchr(mode, '+'), stream);
}
#define gridcoach_fopen(path, mode) fopen(gridcoach_place(path, mode, 0), mode)
#define gridcoach_fopen64 gridcoach_fopen
#define gridcoach_freopen(path, mode, stream) \
    freopen(gridcoach_place(path, mode, (stream) == stdout ? 1 : (stream) == stderr ? 2 : 0), mode, stream)
#define gridcoach_freopen64 gridcoach_freopen
