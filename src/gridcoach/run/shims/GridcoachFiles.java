// Goes after a Java source that opens files: it then reads the board, and writes only here.
class GridcoachFiles {
    static <T> T in(T place) {
        T board = instead(place, "gridcoach.in");
        try {
            if (board != place) new java.io.File("gridcoach.read").createNewFile();
        } catch (java.io.IOException ignored) {
            // The mark only adds a note to the report.
        }
        return board;
    }

    static <T> T out(T place) {
        return instead(place, "gridcoach.out");
    }

    // A Scanner takes a string for its text, not for a path.
    static <T> T scanned(T source) {
        return source instanceof String ? source : in(source);
    }

    @SuppressWarnings("unchecked")
    private static <T> T instead(T place, String name) {
        if (String.valueOf(place).startsWith("/dev/")) return place;
        if (place instanceof String) return (T) name;
        if (place instanceof java.io.File) return (T) new java.io.File(name);
        if (place instanceof java.nio.file.Path) return (T) java.nio.file.Paths.get(name);
        return place;
    }
}
