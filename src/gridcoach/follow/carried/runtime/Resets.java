// Goes after a Java program whose variables can be reset. resetting.py describes the file that it reads.
@SuppressWarnings({"unchecked", "rawtypes"})
class GridcoachResets {
    private interface Step {
        void undo() throws IllegalAccessException;
    }

    private static final java.util.Map<Integer, Object> first = new java.util.HashMap<>();
    private static final java.util.Map<Integer, java.util.List<Step>> steps = new java.util.HashMap<>();
    private static java.util.List<String> chosen;

    static void turn() {
        if (chosen != null) return;
        try (java.io.BufferedReader file = new java.io.BufferedReader(new java.io.FileReader("gridcoach.reset"))) {
            chosen = java.util.Arrays.asList(String.valueOf(file.readLine()).split(" "));
        } catch (java.io.IOException error) {
            throw new Error(error);
        }
    }

    // Containers are refilled in place, since other names may share them.
    static <T> T reset(int number, T value) {
        if (!chosen.contains("" + number)) return value;
        try {
            if (first.containsKey(number)) {
                for (Step step : steps.get(number)) step.undo();
            } else {
                first.put(number, value);
                steps.put(number, new java.util.ArrayList<>());
                remember(value, steps.get(number), new java.util.IdentityHashMap<>());
            }
        } catch (IllegalAccessException error) {
            throw new Error(error);
        }
        return (T) first.get(number);
    }

    private static void remember(Object value, java.util.List<Step> undoing, java.util.Map<Object, Object> seen)
            throws IllegalAccessException {
        if (value == null || seen.put(value, value) != null) return;
        java.util.List<Object> inner = new java.util.ArrayList<>();
        if (value.getClass().isArray()) {
            int length = java.lang.reflect.Array.getLength(value);
            Object held = java.lang.reflect.Array.newInstance(value.getClass().getComponentType(), length);
            System.arraycopy(value, 0, held, 0, length);
            undoing.add(() -> System.arraycopy(held, 0, value, 0, length));
            if (value instanceof Object[]) inner.addAll(java.util.Arrays.asList((Object[]) value));
        } else if (value instanceof java.util.Collection) {
            java.util.Collection items = (java.util.Collection) value;
            inner.addAll(items);
            // One that has not changed may be one that cannot.
            undoing.add(() -> {
                if (inner.equals(new java.util.ArrayList<>(items))) return;
                items.clear();
                items.addAll(inner);
            });
        } else if (value instanceof java.util.Map) {
            java.util.Map items = (java.util.Map) value, held = new java.util.LinkedHashMap<>(items);
            inner.addAll(items.values());
            undoing.add(() -> {
                if (held.equals(items)) return;
                items.clear();
                items.putAll(held);
            });
        } else if (value instanceof java.lang.StringBuilder) {
            java.lang.StringBuilder text = (java.lang.StringBuilder) value;
            String held = text.toString();
            undoing.add(() -> text.replace(0, text.length(), held));
        } else if (value.getClass().getClassLoader() == GridcoachResets.class.getClassLoader()) {
            for (java.lang.reflect.Field field : value.getClass().getDeclaredFields()) {
                if (java.lang.reflect.Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
                field.setAccessible(true);
                Object held = field.get(value);
                inner.add(held);
                if (!java.lang.reflect.Modifier.isFinal(field.getModifiers())) undoing.add(() -> field.set(value, held));
            }
        }
        for (Object item : inner) remember(item, undoing, seen);
    }
}
