// Goes after an edited Java program. edits/copies.py describes the job, and how work is counted.
class GridcoachEdits {
    static final boolean[] site = new boolean[1 << 13];
    static final int edit;
    private static final long allowed;
    private static long ticks;

    static {
        byte[] bytes = new byte[256];
        try (java.io.InputStream job = new java.io.FileInputStream("gridcoach.job")) {
            java.lang.String text = new java.lang.String(bytes, 0, job.read(bytes), "US-ASCII");
            java.lang.String[] words = text.substring(0, text.indexOf(1)).split(" ");
            allowed = java.lang.Long.parseLong(words[0]);
            edit = java.lang.Integer.parseInt(words[1]);
            for (int k = 2; k < words.length; k++) site[java.lang.Integer.parseInt(words[k])] = true;
        } catch (java.io.IOException error) {
            throw new java.lang.Error(error);
        }
    }

    // Many runs share a process, so no shutdown hook could tell the work at the end.
    static void tick() {
        if (++ticks % 64 == 0) java.lang.System.err.print('\1');
        if (ticks >= allowed) java.lang.System.exit(1);
    }

    static void use(java.lang.Object value) {}
}
