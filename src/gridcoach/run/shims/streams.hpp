// Goes after files.h, before a C++ source whose file streams were renamed. It includes no header either.
namespace std {
inline const char *gridcoach_name(const char *path) { return path; }
inline const char *gridcoach_name(const wchar_t *) { return ""; }
template <class Path> auto gridcoach_name(const Path &path) -> decltype(path.c_str(), "" + 0) {
    return gridcoach_name(path.c_str());
}
template <class Stream> const char *gridcoach_file(const char *path, typename Stream::openmode mode, bool may_read) {
    bool reads = may_read && (mode & Stream::in) && !(mode & (Stream::trunc | Stream::app));
    return gridcoach_path(path, reads, !reads || (mode & Stream::out), 0);
}
template <class Stream, int Direction> struct gridcoach_stream : Stream {
    typedef typename Stream::openmode Mode;
    gridcoach_stream() {}
    template <class Path> explicit gridcoach_stream(const Path &path, Mode mode = Mode()) { open(path, mode); }
    template <class Path> void open(const Path &path, Mode mode = Mode()) {
        if (Direction) mode |= Direction > 0 ? Stream::out : Stream::in;
        // The file that it would update need not exist yet.
        if (Direction > 0) mode &= ~Stream::in;
        if (mode == Mode()) mode = Stream::in | Stream::out;
        Stream::open(gridcoach_file<Stream>(gridcoach_name(path), mode, Direction <= 0), mode);
    }
};
template <class Buffer, class Stream> struct gridcoach_buffer : Buffer {
    template <class Path> Buffer *open(const Path &path, typename Stream::openmode mode) {
        return Buffer::open(gridcoach_file<Stream>(gridcoach_name(path), mode, true), mode);
    }
};
}
#define gridcoach_ifstream gridcoach_stream<std::ifstream, -1>
#define gridcoach_ofstream gridcoach_stream<std::ofstream, 1>
#define gridcoach_fstream gridcoach_stream<std::fstream, 0>
#define gridcoach_wifstream gridcoach_stream<std::wifstream, -1>
#define gridcoach_wofstream gridcoach_stream<std::wofstream, 1>
#define gridcoach_wfstream gridcoach_stream<std::wfstream, 0>
#define gridcoach_filebuf gridcoach_buffer<std::filebuf, std::fstream>
#define gridcoach_wfilebuf gridcoach_buffer<std::wfilebuf, std::wfstream>
