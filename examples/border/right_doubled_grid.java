// expect: AC
// Corners, sides and cells share one grid of twice the size, in which the fence blocks a flood.
import java.util.*;

public class Main {
    static final int[][] STEPS = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    static int last;
    static String[] rows;
    static boolean[][] fence;

    static boolean inside(int y, int x) {
        return y >= 0 && x >= 0 && y <= last && x <= last;
    }

    static int flood(int y, int x, boolean[][] seen) {
        if (!inside(y, x) || seen[y][x]) return 0;
        seen[y][x] = true;
        char animal = rows[y / 2].charAt(x / 2);
        int species = animal == '.' ? 0 : 1 << (animal - 'A');
        for (int[] s : STEPS)
            if (!fence[y + s[0]][x + s[1]]) species |= flood(y + 2 * s[0], x + 2 * s[1], seen);
        return species;
    }

    static boolean valid() {
        boolean[][] seen = new boolean[last][last];
        for (int y = 1; y < last; y += 2)
            for (int x = 1; x < last; x += 2)
                if (Integer.bitCount(flood(y, x, seen)) > 1) return false;
        return true;
    }

    static boolean extend(int y, int x) {
        if (y == last && x == last) return valid();
        fence[y][x] = true;
        for (int[] s : STEPS) {
            int ny = y + 2 * s[0], nx = x + 2 * s[1];
            if (!inside(ny, nx) || fence[ny][nx]) continue;
            fence[y + s[0]][x + s[1]] = true;
            if (extend(ny, nx)) return true;
            fence[y + s[0]][x + s[1]] = false;
        }
        fence[y][x] = false;
        return false;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        rows = new String[n];
        for (int r = 0; r < n; r++) rows[r] = in.next();
        last = 2 * n;
        fence = new boolean[last + 1][last + 1];
        if (!extend(0, 0)) {
            System.out.println("no");
            return;
        }
        String sea = "#".repeat(4 * n + 3);
        StringBuilder out = new StringBuilder("yes\n").append(sea).append('\n');
        for (int y = 0; y <= last; y++) {
            out.append('#');
            for (int x = 0; x <= last; x++) {
                if (y % 2 == 0) out.append(x % 2 == 0 ? "+" : fence[y][x] ? "---" : "   ");
                else if (x % 2 == 0) out.append(fence[y][x] ? '|' : ' ');
                else out.append(' ').append(rows[y / 2].charAt(x / 2)).append(' ');
            }
            out.append("#\n");
        }
        System.out.println(out.append(sea));
    }
}
