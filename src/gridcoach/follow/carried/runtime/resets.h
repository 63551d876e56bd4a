/* Goes before a C or C++ program whose variables can be reset. It includes nothing: a header's names may clash. */
#ifdef __cplusplus
extern "C" {
#endif
void gridcoach_turn(void), gridcoach_reset_bytes(int, void *, unsigned long);
int gridcoach_due(int);
#ifdef __cplusplus
}
#endif

#ifndef __cplusplus
#define GRIDCOACH_RESET(number, v) \
    if (gridcoach_due(number)) gridcoach_reset_bytes(number, (void *)&v, sizeof v)
#else
#define GRIDCOACH_RESET(number, v) \
    if (gridcoach_due(number)) gridcoach::reset<number>(v)
namespace gridcoach {
// An array can be copied only as a member.
template <class T> struct Box { T value; };
template <int Number, class T> void reset(T &v) {
    Box<T> &box = reinterpret_cast<Box<T> &>(v);
    static Box<T> *first = new Box<T>(box);
    box = *first;
}
}
#endif
