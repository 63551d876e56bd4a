/* Goes before an instrumented C or C++ program. It includes nothing, since a header's names may clash.
   instrumenter.py describes the job and the log. */
#ifdef __cplusplus
#define GRIDCOACH_EXTERN extern "C"
#else
#define GRIDCOACH_EXTERN extern
#endif

// HOOK edits
GRIDCOACH_EXTERN int gridcoach_edit;
GRIDCOACH_EXTERN char gridcoach_site[];
GRIDCOACH_EXTERN void gridcoach_tick(void);

// HOOK turns
GRIDCOACH_EXTERN void gridcoach_enter(int loop), gridcoach_turn(int loop);

// HOOK resets
GRIDCOACH_EXTERN void gridcoach_begin(void), gridcoach_reset_bytes(int, void *, unsigned long);
GRIDCOACH_EXTERN int gridcoach_due(int);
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

// HOOK stamps
/* Learners give this name to a map, which would then stand in for the function that runtime.c calls. */
#define mmap gridcoach_mmap
GRIDCOACH_EXTERN volatile int *gridcoach_now;
struct gridcoach_frame { int line, caller; };

static inline int gridcoach_stamp(int line) {
    gridcoach_now[0] = line;
    return 1;
}

static inline struct gridcoach_frame gridcoach_enter(void) {
    struct gridcoach_frame outer = {gridcoach_now[0], gridcoach_now[1]};
    gridcoach_now[1] = outer.line;
    return outer;
}

static inline void gridcoach_leave(struct gridcoach_frame *outer) {
    gridcoach_now[0] = outer->line;
    gridcoach_now[1] = outer->caller;
}

#define GRIDCOACH_FRAME \
    __attribute__((cleanup(gridcoach_leave))) struct gridcoach_frame gridcoach_outer = gridcoach_enter();

// HOOK recording
// Learners redefine `int`, so the macros here name types only through these.
typedef __SIZE_TYPE__ gridcoach_size;
typedef void (*gridcoach_putter)(const void *);

/* A type is a list of parts. After an array ([) or a pointer (*) comes its element, and after a struct ({) its
   fields and a }. Any other kind is a value: b, c, i, u, f, a v that `put` writes, or ? for none that we know.
   A field ^ points to the struct's own type. The `offset` of a v says whether it is a struct. */
struct gridcoach_part {
    char kind;
    gridcoach_size size, offset;
    const char *name;
    gridcoach_putter put;
};
struct gridcoach_slot {
    int variable;
    const void *place;
    const struct gridcoach_part *parts;
    struct gridcoach_slot *outer;
};
struct gridcoach_call { int probe, caller; };
struct gridcoach_list { long long at, only, run, run_start, item_start; };

GRIDCOACH_EXTERN struct gridcoach_slot *gridcoach_slots[];
GRIDCOACH_EXTERN char gridcoach_on[];
GRIDCOACH_EXTERN int gridcoach_last, gridcoach_fuel;
GRIDCOACH_EXTERN void (*gridcoach_flush)(void);
GRIDCOACH_EXTERN void gridcoach_probe(int), gridcoach_leave(struct gridcoach_call *), gridcoach_forget(struct gridcoach_slot *);
GRIDCOACH_EXTERN struct gridcoach_call gridcoach_enter(int);
GRIDCOACH_EXTERN gridcoach_size gridcoach_count(gridcoach_size);
GRIDCOACH_EXTERN void *gridcoach_made(void *, gridcoach_size);
GRIDCOACH_EXTERN void gridcoach_value(const void *, const struct gridcoach_part *), gridcoach_text(const char *, gridcoach_size);
GRIDCOACH_EXTERN void gridcoach_start(const char *), gridcoach_end(void), gridcoach_key(const char *);
GRIDCOACH_EXTERN void gridcoach_open(struct gridcoach_list *), gridcoach_close(struct gridcoach_list *, long long);
GRIDCOACH_EXTERN int gridcoach_next(struct gridcoach_list *), gridcoach_object(void);

#define gridcoach_at(probe) \
    (gridcoach_on[probe] || --gridcoach_fuel < 0 ? gridcoach_probe(probe) : (void)(gridcoach_last = probe))
#define GRIDCOACH_CALL(probe) \
    __attribute__((cleanup(gridcoach_leave))) struct gridcoach_call gridcoach_caller = gridcoach_enter(probe);
#define GRIDCOACH_SLOT(storage, ending, number, outer, v, ...) \
    storage const struct gridcoach_part gridcoach_parts##number[] = {__VA_ARGS__}; \
    storage ending struct gridcoach_slot gridcoach_slot##number = {number, (const void *)&(v), gridcoach_parts##number, outer}; \
    gridcoach_slots[number] = &gridcoach_slot##number;
#define GRIDCOACH_LOCAL(number, v, ...) \
    GRIDCOACH_SLOT(, __attribute__((cleanup(gridcoach_forget))), number, gridcoach_slots[number], v, __VA_ARGS__)
#define GRIDCOACH_GLOBAL(number, v, ...) \
    __attribute__((constructor)) static void gridcoach_global##number(void) { GRIDCOACH_SLOT(static, , number, 0, v, __VA_ARGS__) }

#ifndef __cplusplus
typedef char gridcoach_c;
typedef signed char gridcoach_i1;
typedef short gridcoach_i2;
typedef int gridcoach_i3;
typedef long gridcoach_i4;
typedef long long gridcoach_i5;
typedef float gridcoach_f1;
typedef double gridcoach_f2;
typedef long double gridcoach_f3;
#define GRIDCOACH_KIND(v) \
    _Generic((v), _Bool: 'b', gridcoach_c: 'c', gridcoach_i1: 'i', gridcoach_i2: 'i', gridcoach_i3: 'i', gridcoach_i4: 'i', \
        gridcoach_i5: 'i', gridcoach_f1: 'f', gridcoach_f2: 'f', gridcoach_f3: 'f', \
        default: __builtin_classify_type(v) < 4 && sizeof(v) <= 8 ? 'u' : '?')
#define GRIDCOACH_CLEAR(v, element) __builtin_memset((void *)&v, 0, sizeof v);
#else
#define GRIDCOACH_CLEAR(v, element) if (__is_trivial(__typeof__(element))) __builtin_memset((void *)&v, 0, sizeof v);

namespace gridcoach {
// Of the overloads that fit, the one of the highest rank is taken.
template <int Height> struct Rank : Rank<Height - 1> {};
template <> struct Rank<0> {};
template <class T> void put(const T &v);
template <class T> void put_at(const void *place) { put(*(const T *)place); }
template <class T> constexpr gridcoach_putter putter(const T *) { return put_at<T>; }
template <class T> T *made(T *block) { return (T *)gridcoach_made((void *)block, sizeof(T)); }
template <class T> void field(const char *name, const T &v) { gridcoach_key(name), put(v); }

template <class T> void as(char kind, const T &v) {
    gridcoach_part part = {kind, sizeof v, 0, 0, 0};
    gridcoach_value(&v, &part);
}
template <class T> void around(char kind, const void *place, gridcoach_size size) {
    gridcoach_part parts[] = {{kind, size, 0, 0, 0}, {'v', sizeof(T), (gridcoach_size)__is_class(T), 0, put_at<T>}};
    gridcoach_value(place, parts);
}
template <class T> void items(const T &v) {
    gridcoach_list list;
    gridcoach_open(&list);
    for (auto at = v.begin(); at != v.end(); ++at)
        if (gridcoach_next(&list)) put(static_cast<const typename T::value_type &>(*at));
    gridcoach_close(&list, 0);
}
template <class T> void pairs(const T &v) {
    gridcoach_start("{\"{\":[");
    for (auto at = v.begin(); at != v.end(); ++at) gridcoach_start("["), put(at->first), put(at->second), gridcoach_end();
    gridcoach_end();
}
// A queue shows its items only to a class derived from it.
template <class T> struct Opened : T {
    static const typename T::container_type &held(const T &v) { return v.*&Opened::c; }
};
// With this in sight, a tuple's own `get` is found by its argument.
template <int> void get();
template <gridcoach_size At, gridcoach_size Count> struct Members {
    template <class T> static void of(const T &v) { put(get<At>(v)), Members<At + 1, Count>::of(v); }
};
template <gridcoach_size Count> struct Members<Count, Count> { template <class T> static void of(const T &) {} };

template <class T> auto put(const T &v, Rank<8>) -> decltype(v.gridcoach_fields()) {
    if (gridcoach_object()) v.gridcoach_fields(), gridcoach_end();
}
template <class T, gridcoach_size Count> void put(const T (&v)[Count], Rank<8>) { around<T>('[', v, sizeof v); }
template <class T> auto put(T *const &v, Rank<7>) -> decltype(sizeof(T), v + 1, void()) { around<T>('*', &v, sizeof v); }
template <class T> auto put(const T &v, Rank<6>) -> decltype(gridcoach_text(v.c_str(), v.size())) { gridcoach_text(v.c_str(), v.size()); }
template <class T> auto put(const T &v, Rank<6>) -> decltype(v.count(), v.to_string(), void()) { put(v.to_string()); }
template <class T> auto put(const T &v, Rank<6>) -> decltype((typename T::container_type *)0, v.empty(), void()) { put(Opened<T>::held(v)); }
template <class T> auto put(const T &v, Rank<6>) -> decltype((typename T::mapped_type *)0, void()) { pairs(v); }
template <class T> auto put(const T &v, Rank<5>) -> decltype((typename T::key_type *)0, void()) { gridcoach_start("{\"<\":"), items(v), gridcoach_end(); }
template <class T> auto put(const T &v, Rank<5>) -> decltype(*v.data(), v.size(), void()) {
    around<typename T::value_type>('[', v.data(), v.size() * sizeof *v.data());
}
template <class T> auto put(const T &v, Rank<4>) -> decltype(v.begin() != v.end(), (typename T::value_type *)0, void()) { items(v); }
template <class T> auto put(const T &v, Rank<3>) -> decltype((typename T::second_type *)0, void()) {
    gridcoach_start("{"), field("first", v.first), field("second", v.second), gridcoach_end();
}
template <template <class...> class Tuple, class... T> auto put(const Tuple<T...> &v, Rank<2>) -> decltype(get<0>(v), void()) {
    gridcoach_start("["), Members<0, sizeof...(T)>::of(v), gridcoach_end();
}
template <class T> struct Kind { enum { is = __is_enum(T) ? 'i' : '?' }; };
#define GRIDCOACH_KIND(type, kind) template <> struct Kind<type> { enum { is = kind }; };
#define GRIDCOACH_WHOLE(type) GRIDCOACH_KIND(signed type, 'i') GRIDCOACH_KIND(unsigned type, 'u')
GRIDCOACH_WHOLE(char) GRIDCOACH_WHOLE(short) GRIDCOACH_WHOLE(int) GRIDCOACH_WHOLE(long) GRIDCOACH_WHOLE(long long)
GRIDCOACH_KIND(bool, 'b') GRIDCOACH_KIND(char, 'c') GRIDCOACH_KIND(float, 'f') GRIDCOACH_KIND(double, 'f') GRIDCOACH_KIND(long double, 'f')
template <class T> void put(const T &v, Rank<0>) { as((char)Kind<T>::is, v); }
template <class T> void put(const T &v) { put(v, Rank<8>()); }
}
#endif
