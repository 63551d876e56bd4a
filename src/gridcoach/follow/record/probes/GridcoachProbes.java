// Goes after a probed Java program, and logs what its probes see. record/log.py describes the log.
class GridcoachProbes {
    private static final long NOT_A_NUMBER = 1000000007;
    private static final StringBuilder log = new StringBuilder();
    private static final java.util.Map<Integer, long[][]> shown = new java.util.HashMap<>();
    private static int size, side, shortest, budget;

    static {
        try (java.io.BufferedReader window = new java.io.BufferedReader(new java.io.FileReader("gridcoach.window"))) {
            String[] words = window.readLine().split(" ");
            size = Integer.parseInt(words[0]);
            side = Integer.parseInt(words[1]);
            shortest = Integer.parseInt(words[2]);
            budget = Integer.parseInt(words[3]);
        } catch (java.io.IOException error) {
            throw new Error(error);
        }
    }

    static void at(int statement) {
        log.append(statement).append(' ');
        if (--budget < 0) {
            log.append("\ncut\n");
            save();
            throw new Error("The log is full.");
        }
    }

    static void save() {
        try (java.io.OutputStream file = new java.io.FileOutputStream("gridcoach.probe", true)) {
            file.write(log.toString().getBytes("US-ASCII"));
            log.setLength(0);
        } catch (java.io.IOException error) {
            throw new Error(error);
        }
    }

    static void see(int statement, int variable, Object value) {
        int height = length(value);
        boolean flat = height == 0 || (height > 0 && length(item(value, 0)) < 0 && item(value, 0) != null);
        if (flat ? height < shortest : height < size || length(item(value, size - 1)) < size) return;
        if (!flat && statement >= 0 && size > 1 && item(value, 0) == item(value, 1))
            log.append("\nshared ").append(statement).append(' ').append(variable).append('\n');
        if (value instanceof boolean[] || value instanceof boolean[][]) return;
        long[][] rows = new long[flat ? 1 : Math.min(height, side)][], old = shown.put(variable, rows);
        boolean changed = false;
        for (int r = 0; r < rows.length; r++) {
            rows[r] = flat ? numbers(value, side * side) : numbers(item(value, r), side);
            if (old != null && r < old.length && java.util.Arrays.equals(rows[r], old[r])) continue;
            if (!changed) log.append("\ngrid ").append(statement).append(' ').append(variable).append(' ').append(rows.length);
            changed = true;
            log.append('|').append(r);
            for (long cell : rows[r]) log.append(' ').append(cell);
            budget -= rows[r].length;
        }
        if (changed) log.append('\n');
    }

    static int value(int operand, int value) { return (int) value(operand, (long) value); }
    static char value(int operand, char value) { return (char) value(operand, (long) value); }
    static double value(int operand, double value) { return value; }
    static boolean value(int operand, boolean value) { return value; }

    static long value(int operand, long value) {
        log.append("\nvalue ").append(operand).append(' ').append(value).append('\n');
        return value;
    }

    static <T> T value(int operand, T value) {
        if (value instanceof Integer) value(operand, ((Integer) value).longValue());
        return value;
    }

    private static int length(Object value) {
        if (value instanceof java.util.List) return ((java.util.List<?>) value).size();
        return value != null && value.getClass().isArray() ? java.lang.reflect.Array.getLength(value) : -1;
    }

    private static Object item(Object value, int index) {
        if (value instanceof Object[]) return ((Object[]) value)[index];
        if (value instanceof java.util.List) return ((java.util.List<?>) value).get(index);
        return java.lang.reflect.Array.get(value, index);
    }

    private static long[] numbers(Object row, int most) {
        long[] cells = new long[Math.max(0, Math.min(length(row), most))];
        for (int c = 0; c < cells.length; c++) cells[c] = row instanceof int[] ? ((int[]) row)[c] : number(item(row, c));
        return cells;
    }

    // An object stands for its first int that is no coordinate.
    private static long number(Object cell) {
        if (cell instanceof Number) return ((Number) cell).longValue();
        if (cell instanceof Character) return (Character) cell;
        if (cell instanceof int[] && length(cell) > 0) return ((int[]) cell)[0];
        if (cell != null && cell.getClass().getClassLoader() != null)
            for (java.lang.reflect.Field field : cell.getClass().getDeclaredFields())
                if (field.getType() == int.class && !java.lang.reflect.Modifier.isStatic(field.getModifiers())
                        && !" r c x y i j row col ".contains(" " + field.getName() + " "))
                    try {
                        field.setAccessible(true);
                        return field.getInt(cell);
                    } catch (IllegalAccessException error) {
                        break;
                    }
        return NOT_A_NUMBER;
    }
}
