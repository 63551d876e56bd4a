// Goes after a counting Java program. turns.py describes its two files.
class GridcoachTurns {
    private static final long[] turns = new long[4096], logged = new long[4096];
    private static final long watched, most;

    static {
        byte[] bytes = new byte[64];
        try (java.io.InputStream job = new java.io.FileInputStream("gridcoach.most")) {
            java.lang.String[] words = new java.lang.String(bytes, 0, job.read(bytes), "US-ASCII").split(" ");
            watched = java.lang.Long.parseLong(words[0]);
            most = java.lang.Long.parseLong(words[1]);
        } catch (java.io.IOException error) {
            throw new java.lang.Error(error);
        }
    }

    static void enter(int loop) {
        turns[loop] = 0;
    }

    static void turn(int loop) {
        if (++turns[loop] < 2 * logged[loop]) return;
        logged[loop] = turns[loop];
        try (java.io.OutputStream log = new java.io.FileOutputStream("gridcoach.turns", true)) {
            log.write(new java.lang.StringBuilder().append(loop).append(' ').append(turns[loop]).append('\n').toString().getBytes("US-ASCII"));
        } catch (java.io.IOException error) {
            throw new java.lang.Error(error);
        }
        if (loop == watched && turns[loop] >= most) java.lang.System.exit(1);
    }
}
