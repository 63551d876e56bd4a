"""What a C or C++ copy needs from its libraries, read from its object files.

Those list every function that can be called, whether by name, through a macro or through a pointer.
"""

import os
import re
import shutil
from collections.abc import Sequence

from gridcoach.core.i18n import _
from gridcoach.core.text import decode_output
from gridcoach.run.adapt.c import code_of
from gridcoach.run.adapt.source import shim
from gridcoach.run.commands import Built
from gridcoach.run.guard import GuardError

_UNDEFINED = "Uwv"
# The spellings that libraries give to a function's checked, unlocked or newer form.
_DECORATION = re.compile(r"^_*(?:isoc\d\d_|mingw_|ms_|IO_)?|(?:_chk|_unlocked|_finite|_s)?(?:[$@].*)?$")
_HARMLESS_C = re.compile(
    r"""
    # Streams that are open already.
      v?(?:f|sn?|as)?w?(?:printf|scanf) | f?(?:get|put)w?(?:c|char|s)(?:_nolock)? | ungetc | getline
    | f(?:read|write|flush|close|eof|error|ileno|seeko?|tello?|x?stat)(?:64|64i32|32)? | clearerr | rewind
    | setv?buf | perror | std(?:in|out|err)p? | uflow | overflow | (?:acrt_)?iob(?:_func)? | stdio_common_\w+
    | getdelim | read | write | close | lseek | isatty | access | x?stat(?:64|64i32)? | mmap(?:64)? | munmap
    # Memory, text and numbers.
    | [mc]alloc | realloc | free | aligned_alloc | w?mem(?:p?cpy|move|set|cmp|r?chr|set_pattern16)
    | (?:st[rp]|wcs)(?:n?cpy|n?cat|n?(?:case|i)?cmp|n?len|r?chr|str|c?spn|pbrk|tok|tok_r|n?dup|rev|error)
    | (?:str|wcs)to(?:u?ll?|f|l?d) | b(?:cmp|copy|zero|search) | qsort | ato(?:i|ll?|f) | itoa
    | isw?(?:alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit) | tow?(?:low|upp)er
    | ctype_\w+_loc | maskrune | DefaultRuneLocale | setlocale | s?rand(?:om)? | [dls]rand48
    | l{0,2}(?:abs|div)
    | (?:a?(?:sin|cos|tan)h?|atan2|sincos|c(?:exp|abs|arg|sqrt|pow|log|sin|cos)
        |exp(?:2|10|m1)?|log(?:2|10|1p|b)?|pow|sqrt|cbrt|hypot|ceil
        |floor|trunc|l{0,2}(?:round|rint)|nearbyint|f(?:abs|mod|max|min|dim|ma)|remainder|modf|frexp|ldexp
        |scalbn|nextafter|copysign|[lt]gamma|erfc?|isnan|isinf|fpclassify)[fl]?
    # The process itself.
    | [eE]xit | quick_exit | abort | atexit | w?assert(?:_fail|_rtn)? | errno(?:_location)? | error | getenv
    | (?:diff|local|gm|c|asc|mk|strf)?time(?:64|32|_r)? | clock
    | clock_gettime(?:64)? | gettimeofday | [gs]etrlimit
    | (?:intrinsic_)?setjmp[3e]?x? | longjmp | pthread_(?:create|join|detach|self|equal|once|mutex_\w+)
    # What compilers call by themselves.
    | main | dso_handle | GLOBAL_OFFSET_TABLE_ | stack_chk_\w+ | chkstk(?:_ms|_darwin)? | tls_get_addr
    | tlv_bootstrap | emutls_get_address | libc_single_threaded | cpu_model | cxa_\w+ | Unwind_\w+
    | g(?:xx|cc)_personality_\w+ | dynamic_cast | aarch64_\w+ | pthread_key_create
    | (?:(?:start_|stop_)?asan|ubsan|sanitizer|gridcoach)_\w+
    | (?:u?(?:div|mod|divmod)|mulo?|add|sub|pow|popcount|parity|c[lt]z|ffs|fix(?:uns)?|float(?:un)?|extend
        |trunc|eq|ne|[gl][et]|unord)(?:[sdtx][ifc]){1,2}[234]?
    """,
    re.VERBOSE,
)
# By the Itanium ABI, which GCC and clang follow everywhere. Two letters stand for an operator, for a type
# such as `ostream`, or for a built-in type's description.
_MANGLED = re.compile(
    r"_Z(?:T[VTIS]|GV|T[hv][n\d_]+)?N?K?"
    r"(?:n[wa]|d[la]|S[absiod]|P?K?[a-z]$|(?:St|9__gnu_cxx|10__cxxabiv1)(?:7__cxx11|3__1|8__detail|3_V2)?"
    r"(?:[a-z]{2}|(?P<length>\d+)))"
)
_HARMLESS_CPP = re.compile(
    r"""
      w?c(?:in|out|err|log) | ios_base(?:_library_init)? | endl | ends | flush | ws | getline | char_traits
    | basic_(?:string|ios|i?o?stream|streambuf|[io]?stringstream|stringbuf) | __[io]stream_(?:insert|extract)
    # These open files by way of `fopen`, which the guard replaces.
    | basic_(?:[io]?fstream|filebuf) | __basic_file
    | locale | use_facet | has_facet | __try_use_facet | ctype | codecvt | num_(?:get|put) | numpunct
    | collate | to_string | sto(?:i|u?ll?|f|l?d) | (?:to|from)_chars | allocator | nothrow | __sort
    | __insertion_sort\w* | _Rb_tree_\w+ | _List_node_base | _Prime_rehash_policy | __prime_list
    | _Hash_bytes | __next_prime | __shared_(?:weak_)?count | _Sp_make_shared_tag | __rs_(?:get|default)
    | random_device | chrono | thread | __thread_\w+ | this_thread | mutex | type_info | __\w+_type_info
    | exception | exception_ptr | __exception_ptr | bad_\w+ | [a-z]+_error | out_of_range | invalid_argument
    | terminate | uncaught_exceptions? | __throw_\w+ | __glibcxx_assert_fail | __libcpp_verbose_abort
    """,
    re.VERBOSE,
)
_DEBUG_CONTAINERS = "_ZN11__gnu_debug", "_ZNK11__gnu_debug"


def objects_of(sources: Sequence[str]) -> list[str]:
    return [f"{os.path.splitext(name)[0]}.o" for name in sources]


def outside_uses(built: Built) -> list[str]:
    # Machine code can call the system with no library at all.
    if any(re.search(r"\b_*asm_*\b", code_of(text)) for text in built.adapted.texts):
        return ["asm"]
    symbols = _symbols(built)
    defined = {name for kind, name in symbols if kind not in _UNDEFINED}
    # macOS and 32-bit MinGW put this before every name.
    prefix = "_" if "_main" in defined and "main" not in defined else ""
    replaced = set(re.findall(r"\b[A-Z]+\((\w+)\)", shim("library.c") + shim("guard.c")))

    def is_harmless(symbol: str) -> bool:
        name = symbol.removeprefix("__imp_").removeprefix(prefix)
        return symbol in defined or name.partition("@")[0] in replaced or _is_harmless(name)

    unknown = [at for at, (_kind, name) in enumerate(symbols) if not is_harmless(name)]
    readable = _symbols(built, "-C") if unknown else []
    uses = [re.sub(r"^__imp_|(?:__cxx11|__1|__fs)::|[(\[].*", "", readable[at][1]) for at in unknown]
    # One call of a library brings in many of its inner parts, which the learner has never seen.
    words = set(re.findall(r"\w+", " ".join(built.adapted.texts)))
    return [use for use in uses if use.rpartition(":")[2].lstrip("_") in words] or uses


def _is_harmless(name: str) -> bool:
    if not name.startswith("_Z"):
        return bool(_HARMLESS_C.fullmatch(_DECORATION.sub("", name)))
    if (start := _MANGLED.match(name)) is None:
        return name.startswith(_DEBUG_CONTAINERS)
    return not start["length"] or bool(_HARMLESS_CPP.fullmatch(name[start.end() :][: int(start["length"])]))


def _symbols(built: Built, *options: str) -> list[tuple[str, str]]:
    """The kind and name of each, in the files' own order."""
    beside_the_compiler = os.path.dirname(os.path.realpath(built.compiler[0]))
    places = ((name, place) for place in (beside_the_compiler, None) for name in ("nm", "llvm-nm"))
    lister = next(filter(None, (shutil.which(name, path=place) for name, place in places)), None)
    run = built.run([lister, "-g", "-p", *options, *objects_of(built.sources)]) if lister else None
    if run is None or run.code or run.excess:
        raise GuardError(
            _(
                "No changed copy of the program was run: nm, which comes with the compiler, "
                "could not list what it calls."
            )
        )
    return re.findall(r"(?m)^[0-9a-f ]{8,16} (\S) (.+)$", decode_output(run.output))
