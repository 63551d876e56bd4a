// Goes after a Java source that opens files: it then reads the board, and writes only here.
class GridcoachFiles {
    static <T> T in(T place) {
        return instead(place, "gridcoach.in");
    }

    static <T> T out(T place) {
        return instead(place, "gridcoach.out");
    }

    // A Scanner takes a string for its text, not for a path.
    static <T> T scanned(T source) {
        return source instanceof java.lang.String ? source : in(source);
    }

    // For a file that is to be deleted, moved or made empty.
    static <T> T spare(T place) {
        return instead(place, "gridcoach.spare");
    }

    @java.lang.SuppressWarnings("unchecked")
    private static <T> T instead(T place, java.lang.String name) {
        if (java.lang.String.valueOf(place).matches("/dev/(std.*|null)")) return place;
        if (place instanceof java.lang.String) return (T) name;
        if (place instanceof java.io.File) return (T) new java.io.File(name);
        if (place instanceof java.nio.file.Path) return (T) java.nio.file.Paths.get(name);
        return place;
    }
}
