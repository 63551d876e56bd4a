// Goes after a Java source that opens files: it then reads the board, and writes only here.
class GridcoachFiles {
    static <T> T in(T place) {
        return instead(place, "gridcoach.in");
    }

    static <T> T out(T place) {
        return instead(place, "gridcoach.out");
    }

    static <T> T updated(T place) {
        return instead(place, "gridcoach.copy");
    }

    // A Scanner takes a string for its text, not for a path.
    static <T> T scanned(T source) {
        return source instanceof java.lang.String ? source : in(source);
    }

    // For a file that is to be deleted, moved or changed.
    static <T> T spare(T place) {
        T spare = instead(place, "gridcoach.spare");
        try {
            if (spare != place) new java.io.File("gridcoach.spare").createNewFile();
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
        return spare;
    }

    // For one that is to be made.
    static <T> T vacant(T place) {
        T vacant = instead(place, "gridcoach.vacant");
        if (vacant != place) new java.io.File("gridcoach.vacant").delete();
        return vacant;
    }

    @java.lang.SuppressWarnings("unchecked")
    private static <T> T instead(T place, java.lang.String name) {
        boolean isPath = place instanceof java.lang.String || place instanceof java.io.File || place instanceof java.nio.file.Path;
        if (!isPath || place.toString().matches("/dev/(std(in|out|err)|null)")) return place;
        if (place instanceof java.lang.String) return (T) name;
        if (place instanceof java.io.File) return (T) new java.io.File(name);
        return (T) java.nio.file.Paths.get(name);
    }
}
