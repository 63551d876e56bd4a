// Goes after an instrumented Java program. instrumenter.py describes the job and the log.
// Learners give their own classes the plainest names, so the JDK's are spelled out.
class Gridcoach {
    static final long[] job;
    static final java.lang.String jobText;
    static final java.lang.StringBuilder log = new java.lang.StringBuilder();

    static {
        byte[] bytes = new byte[(int) new java.io.File("gridcoach.job").length()];
        try (java.io.DataInputStream file = new java.io.DataInputStream(new java.io.FileInputStream("gridcoach.job"))) {
            file.readFully(bytes);
            java.lang.String[] parts = new java.lang.String(bytes, "UTF-8").split("\1", -1);
            java.util.StringTokenizer words = new java.util.StringTokenizer(parts[0]);
            job = new long[words.countTokens()];
            for (int k = 0; k < job.length; k++) job[k] = java.lang.Long.parseLong(words.nextToken());
            jobText = parts[1];
        } catch (java.io.IOException error) {
            throw new java.lang.Error(error);
        }
    }

    // Many runs share a process, so no shutdown hook can do this.
    static void save() {
        try (java.io.OutputStream file = new java.io.FileOutputStream("gridcoach.trace", true)) {
            file.write(log.toString().getBytes("US-ASCII"));
            log.setLength(0);
        } catch (java.io.IOException error) {
            throw new java.lang.Error(error);
        }
    }
}

// HOOK edits
class GridcoachEdits extends Gridcoach {
    static final boolean[] site = new boolean[1 << 13];
    static final int edit = (int) job[1];
    private static long ticks;

    static {
        for (int k = 2; k < job.length; k++) site[(int) job[k]] = true;
    }

    static void tick() {
        if (++ticks % 64 == 0) java.lang.System.err.print('\1');
        if (ticks >= job[0]) java.lang.System.exit(1);
    }

    static void use(java.lang.Object value) {}
}

// HOOK turns
class GridcoachTurns extends Gridcoach {
    private static final long[] turns = new long[4096], logged = new long[4096];

    static void enter(int loop) {
        turns[loop] = 0;
    }

    static void turn(int loop) {
        if (++turns[loop] < 2 * logged[loop]) return;
        logged[loop] = turns[loop];
        log.append(loop).append(' ').append(turns[loop]).append('\n');
        save();
        if (loop == job[0] && turns[loop] >= job[1]) java.lang.System.exit(1);
    }
}

// HOOK resets
@SuppressWarnings({"unchecked", "rawtypes"})
class GridcoachResets extends Gridcoach {
    private interface Step {
        void undo() throws IllegalAccessException;
    }

    private static final java.util.Map<Integer, Object> first = new java.util.HashMap<>();
    private static final java.util.Map<Integer, java.util.List<Step>> steps = new java.util.HashMap<>();

    static void begin() {}

    // Containers are refilled in place, since other names may share them.
    static <T> T reset(int number, T value) {
        if (java.util.Arrays.binarySearch(job, number) < 0) return value;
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
        } else if (value.getClass().getClassLoader() == Gridcoach.class.getClassLoader()) {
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

// HOOK stamps
// The compiler may drop a plain store, and a volatile one is slow. So a thread copies these to the file.
class GridcoachStamps extends java.lang.Thread {
    private static final java.util.concurrent.atomic.AtomicInteger
        line = new java.util.concurrent.atomic.AtomicInteger(),
        caller = new java.util.concurrent.atomic.AtomicInteger();

    static {
        java.lang.Thread copier = new GridcoachStamps();
        copier.setDaemon(true);
        copier.start();
    }

    static boolean stamp(int number) {
        line.lazySet(number);
        return true;
    }

    static long enter() {
        long outer = (long) caller.get() << 32 | line.get();
        caller.lazySet((int) outer);
        return outer;
    }

    static void leave(long outer) {
        line.lazySet((int) outer);
        caller.lazySet((int) (outer >> 32));
    }

    public void run() {
        try (java.io.RandomAccessFile file = new java.io.RandomAccessFile("gridcoach.trace", "rw")) {
            java.nio.ByteBuffer now = file.getChannel().map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, 8);
            for (now.order(java.nio.ByteOrder.nativeOrder()); ; sleep(1)) now.putInt(0, line.get()).putInt(4, caller.get());
        } catch (java.io.IOException | java.lang.InterruptedException error) {
            throw new java.lang.Error(error);
        }
    }
}

// HOOK recording
// job.py describes the job, and log.py the log.
@SuppressWarnings({"unchecked", "rawtypes"})
class GridcoachRecording extends Gridcoach {
    private static final int ROUND_PROBE = 0, CASE_PROBE = 1, CASES_END = 2, CASE = 3, FIRST = 4, LAST = 5, MILLISECONDS = 6,
        BYTES = 7, FINE_EVENTS = 8, PROBES = 9, VARIABLES = 10, FOCUSED = 11;
    private static final int LOGS = 1, LOOKS = 2, GLANCES = 4, FOCUSES = 8, COUNTS = 16, LEAVES_ROUNDS = 32;
    private static final int OUTERMOST = 0, OUTER = 1, COARSE = 2, FINE = 3;
    private static final int MOST_COUNT = 2000, MOST_CALLS = 400000, MOST_TEXT = 1 << 22, FUEL = 1 << 14, SHORTEST_TAIL = 8,
        DEEPEST_OBJECT = 3, MOST_LINKS = 15, UNFOCUSED = 1000, EVENT_BYTES = 200;
    private static final java.lang.String UNKNOWN = "{\"?\":0}";

    static final java.lang.Object NONE = new java.lang.Object();
    static final java.lang.Object[] slots = new java.lang.Object[(int) job[VARIABLES]], seen = slots.clone();
    private static final java.lang.reflect.Field[] statics = new java.lang.reflect.Field[slots.length];
    private static final java.lang.String[] shown = new java.lang.String[slots.length + 1];
    private static final byte[] on = new byte[(int) job[PROBES]];
    private static final int[] counts = new int[on.length];
    private static final int[][] locals = new int[on.length][0];
    private static final java.util.ArrayList<java.lang.Object> saved = new java.util.ArrayList<>(), objects = new java.util.ArrayList<>();
    private static final java.util.Map<java.lang.Class, java.util.List<java.lang.reflect.Field>> fields = new java.util.HashMap<>();
    private static final java.lang.StringBuilder text = new java.lang.StringBuilder();
    private static final java.io.PrintStream out = java.lang.System.out;
    private static final java.nio.channels.FileChannel[] streams = {
        new java.io.FileOutputStream(java.io.FileDescriptor.out).getChannel(), new java.io.FileOutputStream(java.io.FileDescriptor.err).getChannel()
    };
    private static final long start = java.lang.System.nanoTime();
    private static int table = -1, last, fuel, calls, nesting;
    private static long round, caseNow, loggedBytes, fineLeft = job[FINE_EVENTS], fineStart = start;
    private static boolean isBusy, isUnwinding;
    private static java.lang.Throwable lastThrown;
    private static java.lang.String printed = "0 0";

    static {
        java.util.Arrays.fill(slots, NONE);
        java.util.Arrays.fill(shown, "");
        java.lang.String[] lines = jobText.split("\n");
        for (int variable = 0; variable < slots.length; variable++) {
            int probe = java.lang.Integer.parseInt(lines[variable + 1].split(" ")[0]);
            if (probe < 0) continue;
            locals[probe] = java.util.Arrays.copyOf(locals[probe], locals[probe].length + 1);
            locals[probe][locals[probe].length - 1] = variable;
        }
        chooseTable();
    }

    static void global(int variable, java.lang.Class owner, java.lang.String name) {
        try {
            (statics[variable] = owner.getDeclaredField(name)).setAccessible(true);
        } catch (java.lang.NoSuchFieldException error) {
            throw new java.lang.Error(error);
        }
    }

    static void at(int probe) {
        if (on[probe] != 0 || --fuel < 0) probe(probe);
        last = probe;
    }

    // A call gets its own local variables, and `leave` gives the caller's back.
    static int enter(int probe) {
        for (int variable : locals[probe]) {
            saved.add(slots[variable]);
            slots[variable] = NONE;
        }
        if (++calls > MOST_CALLS) giveUp("depth");
        return last;
    }

    static void leave(int probe, int caller) {
        if (!isUnwinding) at(probe + 1);
        isUnwinding = false;
        for (int k = locals[probe].length - 1; k >= 0; k--) slots[locals[probe][k]] = saved.remove(saved.size() - 1);
        last = caller;
        if (--calls == 0) finish(false);
    }

    static void thrown(java.lang.Throwable error) {
        isUnwinding = true;
        if (error != lastThrown && !isBusy && loggedBytes <= job[BYTES]) finish(true);
        lastThrown = error;
    }

    static synchronized void finish(boolean isEarly) {
        for (int probe = 0; probe < counts.length; probe++)
            if (counts[probe] > 0) log.append('n').append(probe).append(' ').append(counts[probe]).append('\n');
        if (isEarly) logEvent('x', 0, job[BYTES] > 0 ? LOOKS : 0);
        save();
    }

    private static void giveUp(java.lang.String reason) {
        finish(true);
        log.append('!').append(reason).append('\n');
        save();
        java.lang.Runtime.getRuntime().halt(0);
    }

    private static void chooseTable() {
        boolean isWanted = loggedBytes <= job[BYTES] && (job[CASE] == 0 || caseNow == 0 || caseNow == job[CASE]);
        boolean isSkipped = round > 0 && (round < job[FIRST] || round > job[LAST]);
        int chosen = !isWanted ? OUTERMOST : isSkipped ? OUTER : fineLeft > 0 ? FINE : COARSE;
        if (chosen == table) return;
        table = chosen;
        for (int probe = 0; probe < on.length; probe++) on[probe] = (byte) (jobText.charAt(table * on.length + probe) - '0');
        log.append('t').append(table).append(loggedBytes > job[BYTES] ? " 1\n" : " 0\n");
    }

    private static synchronized void probe(int probe) {
        if (isBusy) return;
        if ((fuel -= table == FINE ? 256 : 8) < 0) {
            fuel = FUEL;
            long now = java.lang.System.nanoTime();
            if (now - start > job[MILLISECONDS] * 1000000) {
                last = probe;
                giveUp("time");
            }
            if (now - fineStart > 1000000000) fineLeft = 0;
        }
        if (probe == job[CASE_PROBE]) {
            caseNow++;
            round = 0;
        }
        if (probe == job[CASES_END]) caseNow = 0;
        if (probe == job[ROUND_PROBE] && ++round == job[FIRST] && caseNow <= java.lang.Math.max(1, job[CASE])) {
            fineLeft = job[FINE_EVENTS];
            fineStart = java.lang.System.nanoTime();
        }
        if (job[BYTES] > 0) chooseTable();
        int level = on[probe];
        if ((level & COUNTS) != 0 && ++counts[probe] == MOST_COUNT) on[probe] = 0;
        if ((level & FOCUSES) != 0 && hasFocusChanged()) level |= LOGS | LOOKS;
        if ((level & LOGS) != 0) {
            logEvent('e', probe, level);
            fineLeft--;
        }
        if ((level & LEAVES_ROUNDS) != 0) {
            round = 0;
            chooseTable();
        }
        if (job[BYTES] > 0 && loggedBytes > job[BYTES] + job[BYTES] / 4) giveUp("size");
    }

    private static void logEvent(char name, int probe, int level) {
        int before = log.length();
        isBusy = true;
        try {
            if ((level & (LOOKS | GLANCES)) != 0) look((level & LOOKS) != 0);
            if ((level & LOOKS) != 0 && printed != null) {
                out.flush();
                java.lang.String now = new java.lang.StringBuilder().append(streams[0].position()).append(' ').append(streams[1].position()).toString();
                if (!now.equals(printed)) log.append('o').append(printed = now).append('\n');
            }
        } catch (java.io.IOException error) {
            // In a warm run, the streams are pipes.
            printed = null;
        } catch (java.lang.IllegalAccessException error) {
            throw new java.lang.Error(error);
        } finally {
            isBusy = false;
        }
        log.append(name).append(probe).append(' ').append(last).append(' ').append(caseNow).append(' ').append(round).append('\n');
        loggedBytes += EVENT_BYTES + log.length() - before;
        if (log.length() > 1 << 16 || table != FINE) save();
    }

    private static java.lang.Object valueOf(int variable) throws java.lang.IllegalAccessException {
        return statics[variable] == null ? slots[variable] : statics[variable].get(null);
    }

    private static long focusedIndex(int step) {
        int place = FOCUSED + 1 + (int) job[FOCUSED] + step;
        return place < job.length ? job[place] : -1;
    }

    private static boolean hasFocusChanged() {
        text.setLength(0);
        isBusy = true;
        try {
            for (int k = 1; k <= job[FOCUSED]; k++) {
                java.lang.Object value = valueOf((int) job[FOCUSED + k]);
                int step = 0;
                for (long at; value instanceof java.lang.Object[] && (at = focusedIndex(step)) >= 0 && at < ((java.lang.Object[]) value).length; step++)
                    value = ((java.lang.Object[]) value)[(int) at];
                if (value != NONE) addVariable(value, step);
            }
        } catch (java.lang.IllegalAccessException error) {
            throw new java.lang.Error(error);
        } finally {
            isBusy = false;
        }
        if (shown[slots.length].contentEquals(text)) return false;
        shown[slots.length] = text.toString();
        return true;
    }

    private static boolean isPlain(java.lang.Object value) {
        return value == null || value == NONE || value instanceof java.lang.Number || value instanceof java.lang.String
            || value instanceof java.lang.Boolean || value instanceof java.lang.Character || value instanceof java.lang.Enum;
    }

    private static void look(boolean isWhole) throws java.lang.IllegalAccessException {
        java.util.Map<java.lang.Object, java.lang.Integer> names = new java.util.IdentityHashMap<>(), rows = new java.util.IdentityHashMap<>();
        // One object may have several names, so a glance does not serve once any of them has moved.
        for (int variable = 0; variable < slots.length; variable++)
            isWhole |= valueOf(variable) != seen[variable] && !(isPlain(valueOf(variable)) && isPlain(seen[variable]));
        for (int variable = 0; variable < slots.length; variable++) {
            java.lang.Object value = valueOf(variable);
            boolean isPlain = isPlain(value);
            java.lang.Integer other = isPlain ? null : names.putIfAbsent(value, variable), sharer = null;
            if (value == seen[variable] && (isPlain || !isWhole) && !shown[variable].isEmpty()) continue;
            seen[variable] = value;
            text.setLength(0);
            if (other != null) text.append("{\"=\":").append(other).append('}');
            else if (value != NONE) {
                if (value instanceof java.lang.Object[])
                    for (java.lang.Object row : (java.lang.Object[]) value)
                        if (row != null && (row.getClass().isArray() || row instanceof java.util.Collection) && sharer == null) sharer = rows.putIfAbsent(row, variable);
                if (sharer != null) text.append("{\"&\":[").append(sharer).append(',');
                addVariable(value, UNFOCUSED);
                if (sharer != null) text.append("]}");
            }
            java.lang.String old = shown[variable];
            if (old.contentEquals(text)) continue;
            java.lang.String now = text.toString();
            int most = java.lang.Math.min(old.length(), now.length()), head = 0, tail = 0;
            while (head < most && old.charAt(head) == now.charAt(head)) head++;
            while (head + tail < most && old.charAt(old.length() - 1 - tail) == now.charAt(now.length() - 1 - tail)) tail++;
            log.append('=').append(variable).append(' ').append(head).append(' ').append(tail).append(' ').append(now, head, now.length() - tail).append('\n');
            shown[variable] = now;
        }
    }

    // A collection may be in the middle of a change, as while it calls a comparator.
    private static void addVariable(java.lang.Object value, int step) {
        int start = text.length();
        objects.clear();
        nesting = 0;
        try {
            add(value, step);
        } catch (java.lang.RuntimeException | java.lang.IllegalAccessException error) {
            text.setLength(start);
            text.append(UNKNOWN);
        }
    }

    private static void add(java.lang.Object value, int step) throws java.lang.IllegalAccessException {
        if (text.length() > MOST_TEXT || step > 2 * UNFOCUSED + 64) throw new java.lang.IllegalStateException();
        if (value instanceof java.lang.Double || value instanceof java.lang.Float) {
            boolean isFinite = java.lang.Double.isFinite(((java.lang.Number) value).doubleValue());
            text.append(isFinite ? "" : "{\"#\":\"").append(value).append(isFinite ? "" : "\"}");
        } else if (value == null || value instanceof java.lang.Number || value instanceof java.lang.Boolean) text.append(value);
        else if (value instanceof java.lang.Character && (java.lang.Character) value < ' ') text.append((int) (java.lang.Character) value);
        else if (value instanceof java.lang.CharSequence || value instanceof java.lang.Character) addText(value.toString());
        else if (value instanceof java.lang.Enum) addText(((java.lang.Enum) value).name());
        else if (value.getClass().isArray()) addItems(value, step);
        else if (value instanceof java.util.Set) {
            text.append("{\"<\":");
            addItems(((java.util.Set) value).toArray(), java.lang.Math.max(step, UNFOCUSED));
            text.append('}');
        } else if (value instanceof java.util.Collection) addItems(((java.util.Collection) value).toArray(), step);
        else if (value instanceof java.util.Map) {
            text.append("{\"{\":[");
            for (java.util.Map.Entry entry : ((java.util.Map<?, ?>) value).entrySet()) {
                addItems(new java.lang.Object[] {entry.getKey(), entry.getValue()}, java.lang.Math.max(step, UNFOCUSED));
                text.append(',');
            }
            close("]}");
        } else if (value.getClass().getName().equals("java.awt.Point") || value.getClass().getClassLoader() == Gridcoach.class.getClassLoader()) addObject(value, step);
        else text.append(UNKNOWN);
    }

    private static void addText(java.lang.String characters) {
        text.append('"');
        for (char code : characters.toCharArray()) {
            if (code >= ' ' && code <= '~' && code != '"' && code != '\\') text.append(code);
            else text.append('\\').append('u').append(java.lang.Integer.toHexString(0x10000 + code), 1, 5);
        }
        text.append('"');
    }

    private static void addItems(java.lang.Object array, int step) throws java.lang.IllegalAccessException {
        int count = java.lang.reflect.Array.getLength(array);
        long only = focusedIndex(step);
        int first = (int) java.lang.Math.max(0, java.lang.Math.min(only, count)), end = only < 0 ? count : java.lang.Math.min(first + 1, count);
        int[] numbers = array instanceof int[] ? (int[]) array : null;
        int run = 0, runStart = text.append('[').length(), more = 0;
        while (numbers != null && end - more - 2 >= first && numbers[end - more - 2] == numbers[end - 1]) more++;
        if (more < SHORTEST_TAIL) more = 0;
        for (int at = first; at < end - more; at++) {
            int start = text.length();
            if (numbers != null) text.append(numbers[at]);
            else add(array instanceof java.lang.Object[] ? ((java.lang.Object[]) array)[at] : java.lang.reflect.Array.get(array, at), step + 1);
            int size = text.append(',').length() - start, same = 0;
            while (run * size == start - runStart && same < size && text.charAt(runStart + same) == text.charAt(start + same)) same++;
            if (same < size) {
                run = 0;
                runStart = start;
            }
            run++;
        }
        if (run + more >= SHORTEST_TAIL) {
            java.lang.String item = text.substring(runStart, runStart + (text.length() - runStart) / run - 1);
            text.setLength(runStart);
            text.append("{\"*\":[").append(run + more).append(',').append(item).append("]}");
        }
        close("]");
    }

    private static void addObject(java.lang.Object value, int step) throws java.lang.IllegalAccessException {
        boolean isInside = false;
        for (java.lang.Object outer : objects) isInside |= outer == value;
        if ((isInside && nesting < DEEPEST_OBJECT - 1) || nesting == DEEPEST_OBJECT || fieldsOf(value.getClass()).isEmpty()) {
            text.append(UNKNOWN);
            return;
        }
        objects.add(value);
        text.append('{');
        for (java.lang.reflect.Field field : fieldsOf(value.getClass())) {
            addText(field.getName());
            text.append(':');
            java.lang.Object inner = field.get(value);
            java.lang.String name = field.getName();
            int own = nesting;
            // The next node of a list counts for no level. Of the one before, only its own values are shown.
            boolean isLink = inner != null && inner.getClass() == value.getClass() && own < DEEPEST_OBJECT - 1;
            if (isLink && (name.startsWith("nex") || name.startsWith("nxt"))) nesting = objects.size() > MOST_LINKS ? DEEPEST_OBJECT : own;
            else nesting = isLink && (name.startsWith("pre") || name.startsWith("prv") || name.startsWith("bef")) ? DEEPEST_OBJECT - 1 : own + 1;
            add(inner, step + 1);
            nesting = own;
            text.append(',');
        }
        close("}");
        objects.remove(objects.size() - 1);
    }

    private static java.util.List<java.lang.reflect.Field> fieldsOf(java.lang.Class kind) {
        if (fields.containsKey(kind)) return fields.get(kind);
        boolean isOwn = kind.getClassLoader() == Gridcoach.class.getClassLoader();
        java.util.List<java.lang.reflect.Field> found = new java.util.ArrayList<>();
        if (isOwn) found.addAll(fieldsOf(kind.getSuperclass()));
        for (java.lang.reflect.Field field : isOwn ? kind.getDeclaredFields() : kind.getFields()) {
            if (java.lang.reflect.Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
            if (isOwn) field.setAccessible(true);
            found.add(field);
        }
        fields.put(kind, found);
        return found;
    }

    private static void close(java.lang.String closing) {
        if (text.charAt(text.length() - 1) == ',') text.setLength(text.length() - 1);
        text.append(closing);
    }
}
