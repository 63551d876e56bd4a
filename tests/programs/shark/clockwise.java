// expect: WA clockwise
// The board is turned to the right.
import java.io.*;
import java.util.*;

public class Main {
    static final int EMPTY = -5;
    static int n, rainbows;
    static int[][] map;

    static void dfs(int r, int c, int colour, BitSet group) {
        if (r < 0 || c < 0 || r >= n || c >= n || group.get(r * n + c)) return;
        if (map[r][c] == 0) rainbows++;
        else if (map[r][c] != colour) return;
        group.set(r * n + c);
        dfs(r, c + 1, colour, group);
        dfs(r + 1, c, colour, group);
        dfs(r, c - 1, colour, group);
        dfs(r - 1, c, colour, group);
    }

    static BitSet choose() {
        BitSet best = new BitSet(), used = new BitSet();
        int bestRainbows = 0;
        for (int i = 0; i < n * n; i++) {
            if (map[i / n][i % n] <= 0 || used.get(i)) continue;
            BitSet group = new BitSet();
            rainbows = 0;
            dfs(i / n, i % n, map[i / n][i % n], group);
            used.or(group);
            int lead = group.cardinality() - best.cardinality();
            if (lead > 0 || lead == 0 && rainbows >= bestRainbows) {
                best = group;
                bestRainbows = rainbows;
            }
        }
        return best;
    }

    static void gravity() {
        for (int c = 0; c < n; c++)
            for (int r = n - 1, gap = 0; r >= 0; r--) {
                if (map[r][c] == EMPTY) gap++;
                else if (map[r][c] == -1) gap = 0;
                else if (gap > 0) {
                    map[r + gap][c] = map[r][c];
                    map[r][c] = EMPTY;
                }
            }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(new StringTokenizer(in.readLine()).nextToken());
        map = new int[n][n];
        for (int r = 0; r < n; r++) {
            StringTokenizer words = new StringTokenizer(in.readLine());
            for (int c = 0; c < n; c++) map[r][c] = Integer.parseInt(words.nextToken());
        }
        int score = 0;
        for (BitSet group = choose(); group.cardinality() > 1; group = choose()) {
            score += group.cardinality() * group.cardinality();
            for (int i = group.nextSetBit(0); i >= 0; i = group.nextSetBit(i + 1)) map[i / n][i % n] = EMPTY;
            gravity();
            int[][] turned = new int[n][n];
            for (int r = 0; r < n; r++)
                for (int c = 0; c < n; c++) turned[c][n - 1 - r] = map[r][c];
            map = turned;
            gravity();
        }
        System.out.println(score);
    }
}
