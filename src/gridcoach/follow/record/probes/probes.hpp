// Goes before a probed C++ program. It includes nothing, since a header's names may clash with the learner's.
extern "C" {
extern int gridcoach_size, gridcoach_side, gridcoach_shortest;
void gridcoach_at(int), gridcoach_value(int, long long), gridcoach_show(int, int);
void gridcoach_cells(int, const void *, int, int, int);
}
namespace gridcoach {
// Each function's last argument ranks its overloads: 0 prefers int to long, and long to the ellipsis.
inline int least(long long a, int b) { return a < b ? a : b; }

template <class T> auto length(T &a, int most, int) -> decltype(a.begin() + 1, 0) { return least(a.size(), most); }
template <class T> auto length(T &a, int most, long) -> decltype(a + 1, (const void *)a, 0) {
    return (const void *)&a == (const void *)a ? least(sizeof a / sizeof *a, most) : most;
}

// The bytes of a cell that hold its number: a struct stands for its first int.
template <class T> auto width(T &cell, int) -> decltype(cell % 2, 0) { return sizeof cell; }
inline int width(bool &, int) { return 0; }
template <class T> int width(T &cell, long) { return __is_class(T) && sizeof cell >= 4 ? 4 : 0; }

template <class T> auto row(int r, T &a, int most, int) -> decltype(a.begin() + 1, &a[0], void()) {
    gridcoach_cells(r, 0, 0, 0, 0);
    for (int c = 0; c < length(a, most, 0); c++) gridcoach_cells(r, &a[c], width(a[c], 0) > 0, 0, width(a[c], 0));
}
template <class T> auto row(int r, T &a, int most, long) -> decltype(a + 1, *a, (const void *)a, void()) {
    if (int bytes = width(*a, 0)) gridcoach_cells(r, a, length(a, most, 0), sizeof *a, bytes);
}

template <class T>
auto see(int statement, int variable, T &a, int) -> decltype(length(a, 0, 0), row(0, a[0], 0, 0)) {
    int height = length(a, gridcoach_side, 0);
    if (height < gridcoach_size || !&a[0] || length(a[height - 1], gridcoach_size, 0) < gridcoach_size) return;
    for (int r = 0; r < height; r++) row(r, a[r], gridcoach_side, 0);
    gridcoach_show(statement, variable);
}
template <class T> auto see(int statement, int variable, T &a, long) -> decltype(row(0, a, 0, 0)) {
    if (length(a, gridcoach_shortest, 0) < gridcoach_shortest) return;
    row(0, a, gridcoach_side * gridcoach_side, 0);
    gridcoach_show(statement, variable);
}
template <class T> void see(int, int, const T &, ...) {}

// No template can take an array whose length is a variable, so a local array is handed over as a view.
template <class T> struct Cells {
    T *first;
    int count;
    T *begin() const { return first; }
    int size() const { return count; }
    T &operator[](int c) const { return first[c]; }
};
template <class T> void see_local(int statement, int variable, T *first, int height, int width) {
    Cells<T> rows[66];
    for (int r = 0; r < least(height, gridcoach_side); r++) rows[r] = {first + r * width, width};
    Cells<Cells<T>> grid = {rows, height};
    Cells<T> list = {first, width};
    height ? see(statement, variable, grid, 0) : see(statement, variable, list, 0);
}

template <class T> auto note(int operand, const T &v, int) -> decltype(v % 2, (long long)v, void()) {
    gridcoach_value(operand, (long long)v);
}
template <class T> void note(int, const T &, ...) {}

// A pair or a tuple is logged part by part. This `get` only lets the standard one be found by its argument.
template <int> void get();
template <int Count> struct Parts {
    template <class T> static void log(int operand, const T &v);
};
template <template <class...> class Tuple, class... T>
auto note(int operand, const Tuple<T...> &v, long) -> decltype(get<0>(v), void()) {
    Parts<sizeof...(T)>::log(operand, v);
}
template <> template <class T> void Parts<0>::log(int, const T &) {}
template <int Count> template <class T> void Parts<Count>::log(int operand, const T &v) {
    Parts<Count - 1>::log(operand, v);
    note(operand, get<Count - 1>(v), 0);
}
template <class T> T &&value(int operand, T &&v) {
    note(operand, v, 0);
    return static_cast<T &&>(v);
}
}
