// Goes after a probed Java program, and logs what its probes see. record/log.py describes the log.
class GridcoachProbes {
    private static final java.lang.StringBuilder log = new java.lang.StringBuilder(), text = new java.lang.StringBuilder();
    private static final java.util.Map<Integer, String> shown = new java.util.HashMap<>();
    private static final int[] passings = new int[8192];
    private static int side, mostPassings, budget;

    static {
        try (java.io.BufferedReader window = new java.io.BufferedReader(new java.io.FileReader("gridcoach.window"))) {
            String[] words = window.readLine().split(" ");
            side = Integer.parseInt(words[0]);
            mostPassings = Integer.parseInt(words[1]);
            budget = Integer.parseInt(words[2]);
        } catch (java.io.IOException error) {
            throw new Error(error);
        }
    }

    static void at(int statement) {
        log.append(statement).append(' ');
        if (--budget >= 0) return;
        log.append("\ncut\n");
        save();
        System.exit(0);
    }

    static void save() {
        try (java.io.OutputStream file = new java.io.FileOutputStream("gridcoach.probe", true)) {
            file.write(log.toString().getBytes("US-ASCII"));
            log.setLength(0);
        } catch (java.io.IOException error) {
            throw new Error(error);
        }
    }

    static boolean wanted(int place) {
        if (place >= passings.length) return false;
        if (passings[place]++ == mostPassings) log.append("\n!").append(place).append('\n');
        return passings[place] <= mostPassings;
    }

    static void passed(int place) {
        log.append("\n@").append(place).append('\n');
    }

    static void show(int variable) {
        String now = text.toString();
        text.setLength(0);
        if (!now.equals(shown.put(variable, now))) log.append("\n=").append(variable).append(' ').append(now);
    }

    static void put(Object value) {
        put(value, 0);
    }

    private static void put(Object value, int depth) {
        if (value instanceof Number) text.append(((Number) value).longValue());
        else if (value instanceof Character) text.append((int) (Character) value);
        else if (value instanceof Boolean) text.append((Boolean) value ? 1 : 0);
        else if (value instanceof int[]) putNumbers((int[]) value, depth);
        else putItems(value == null || depth > 2 ? null : items(value), depth);
    }

    private static void putNumbers(int[] numbers, int depth) {
        text.append('[');
        for (int k = 0; k < numbers.length && k < (depth > 0 ? side : side * side); k++) text.append(k > 0 ? "," : "").append(numbers[k]);
        text.append(']');
    }

    private static void putItems(Object[] items, int depth) {
        if (items == null) {
            text.append("null");
            return;
        }
        boolean isGrid = depth > 0 || (items.length > 0 && items[0] != null && items[0].getClass().isArray()
                && java.lang.reflect.Array.getLength(items[0]) > side);
        text.append('[');
        for (int k = 0; k < items.length && k < (isGrid ? side : side * side); k++) {
            text.append(k > 0 ? "," : "");
            put(items[k], depth + 1);
        }
        text.append(']');
    }

    // An object of the program's own is taken for the list of its fields.
    private static Object[] items(Object value) {
        if (value instanceof Object[]) return (Object[]) value;
        if (value instanceof java.util.Collection) return ((java.util.Collection<?>) value).toArray();
        if (value instanceof java.util.Map) return ((java.util.Map<?, ?>) value).values().toArray();
        java.util.List<Object> found = new java.util.ArrayList<>();
        if (value.getClass().isArray()) {
            for (int k = 0; k < java.lang.reflect.Array.getLength(value) && k < side * side; k++) found.add(java.lang.reflect.Array.get(value, k));
        } else if (value instanceof java.awt.Point) {
            return new Object[] {((java.awt.Point) value).x, ((java.awt.Point) value).y};
        } else if (value.getClass().getClassLoader() == null) {
            return null;
        } else for (java.lang.reflect.Field field : value.getClass().getDeclaredFields()) {
            try {
                field.setAccessible(true);
                if (!java.lang.reflect.Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) found.add(field.get(value));
            } catch (IllegalAccessException | RuntimeException hidden) {
                return null;
            }
        }
        return found.toArray();
    }
}
