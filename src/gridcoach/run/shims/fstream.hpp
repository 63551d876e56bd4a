// Goes before a C++ source whose file streams were renamed: it then reads the board, and writes only here.
#include <fstream>
namespace std {
template <class Stream, int Direction> struct gridcoach_stream : Stream {
    gridcoach_stream() {}
    gridcoach_stream(const string &path, ios::openmode mode = ios::openmode()) { open(path, mode); }
    void open(const string &path, ios::openmode mode = ios::openmode()) {
        bool writes = Direction > 0 || (Direction == 0 && (mode & (ios::out | ios::app)) && !(mode & ios::in));
        if (path.compare(0, 5, "/dev/") == 0) {
            Stream::open(path, mode | (writes ? ios::out : ios::in));
        } else if (writes) {
            Stream::open("gridcoach.out", mode | ios::out);
        } else {
            ofstream mark("gridcoach.read");
            Stream::open("gridcoach.in", ios::in);
        }
    }
};
using gridcoach_ifstream = gridcoach_stream<ifstream, -1>;
using gridcoach_ofstream = gridcoach_stream<ofstream, 1>;
using gridcoach_fstream = gridcoach_stream<fstream, 0>;
}
