// Goes after files.h, before a C++ source whose file streams were renamed. It includes no header either.
namespace std {
template <class Stream, int Direction> struct gridcoach_stream : Stream {
    typedef typename Stream::openmode Mode;
    gridcoach_stream() {}
    template <class Path> explicit gridcoach_stream(const Path &path, Mode mode = Mode()) { open(path, mode); }
    template <class Path> void open(const Path &path, Mode mode = Mode()) {
        bool writes = Direction ? Direction > 0 : (mode & (Stream::out | Stream::app)) && !(mode & Stream::in);
        Stream::open(gridcoach_path(name(path), writes, 0), mode | (writes ? Stream::out : Stream::in));
    }

  private:
    static const char *name(const char *path) { return path; }
    static const char *name(const wchar_t *) { return ""; }
    template <class Path> static auto name(const Path &path) -> decltype(path.c_str(), "" + 0) {
        return name(path.c_str());
    }
};
}
#define gridcoach_ifstream gridcoach_stream<std::ifstream, -1>
#define gridcoach_ofstream gridcoach_stream<std::ofstream, 1>
#define gridcoach_fstream gridcoach_stream<std::fstream, 0>
#define gridcoach_wifstream gridcoach_stream<std::wifstream, -1>
#define gridcoach_wofstream gridcoach_stream<std::wofstream, 1>
#define gridcoach_wfstream gridcoach_stream<std::wfstream, 0>
