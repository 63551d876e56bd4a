/* Goes before a C or C++ source whose calls that open files were renamed: it then reads the board, and writes
   only here. It includes no header, since the source may first define what a header depends on. */
__attribute__((unused)) static const char *gridcoach_path(const char *path, int writes, int stream) {
    if (!path || !__builtin_strncmp(path, "/dev/std", 8) || !__builtin_strcmp(path, "/dev/null")) return path;
    if (stream == 2) return "gridcoach.log";
    return !writes ? "gridcoach.in" : stream == 1 ? "gridcoach.reopened" : "gridcoach.out";
}
#define gridcoach_fopen(path, mode) fopen(gridcoach_path(path, *(mode) != 'r', 0), mode)
#define gridcoach_fopen64 gridcoach_fopen
#define gridcoach_freopen(path, mode, stream) \
    freopen(gridcoach_path(path, *(mode) != 'r', (stream) == stdout ? 1 : (stream) == stderr ? 2 : 0), mode, stream)
#define gridcoach_fopen_s(file, path, mode) (!(*(file) = gridcoach_fopen(path, mode)))
#define gridcoach_freopen_s(file, path, mode, stream) (!(*(file) = gridcoach_freopen(path, mode, stream)))
#define gridcoach_open(path, flags, ...) open(gridcoach_path(path, (flags) & (O_WRONLY | O_CREAT), 0), flags, 0600)
#define gridcoach_creat(path, mode) creat("gridcoach.out", mode)
#define gridcoach_remove(path) remove("gridcoach.none")
#define gridcoach_unlink(path) unlink("gridcoach.none")
#define gridcoach_rename(path, to) rename("gridcoach.none", "gridcoach.none")
