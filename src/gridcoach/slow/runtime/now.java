// Goes after a stamped Java program. profile.py describes the file that it maps.
// The compiler may drop a plain store, and a volatile one is slow. So a thread copies these to the file.
class GridcoachNow extends java.lang.Thread {
    private static final java.util.concurrent.atomic.AtomicInteger
        line = new java.util.concurrent.atomic.AtomicInteger(),
        caller = new java.util.concurrent.atomic.AtomicInteger();

    static {
        java.lang.Thread copier = new GridcoachNow();
        copier.setDaemon(true);
        copier.start();
    }

    static boolean at(int number) {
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
        try (java.io.RandomAccessFile file = new java.io.RandomAccessFile("gridcoach.now", "rw")) {
            java.nio.ByteBuffer now = file.getChannel().map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, 8);
            for (now.order(java.nio.ByteOrder.nativeOrder()); ; sleep(1)) now.putInt(0, line.get()).putInt(4, caller.get());
        } catch (java.io.IOException | java.lang.InterruptedException error) {
            throw new java.lang.Error(error);
        }
    }
}
