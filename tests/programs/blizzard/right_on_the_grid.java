// expect: AC
import java.util.*;

public class Main {
    static int n, score;
    static int[][] board;
    static List<int[]> track = new ArrayList<>();

    static int at(int k) {
        return k < track.size() ? board[track.get(k)[0]][track.get(k)[1]] : 0;
    }

    static void put(int k, int value) {
        board[track.get(k)[0]][track.get(k)[1]] = value;
    }

    static void closeGaps() {
        int count = 0;
        for (int k = 0; k < track.size(); k++) {
            int value = at(k);
            put(k, 0);
            if (value > 0) put(count++, value);
        }
    }

    static boolean burst() {
        int before = score;
        for (int start = 0, end = 0; at(start) > 0; start = end) {
            while (at(end) == at(start)) end++;
            if (end - start < 4) continue;
            score += (end - start) * at(start);
            for (int k = start; k < end; k++) put(k, 0);
        }
        return score > before;
    }

    static void replaceRuns() {
        int[] next = new int[2 * track.size()];
        for (int start = 0, end = 0, count = 0; at(start) > 0; start = end) {
            while (at(end) == at(start)) end++;
            next[count++] = end - start;
            next[count++] = at(start);
        }
        for (int k = 0; k < track.size(); k++) put(k, next[k]);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int commands = in.nextInt();
        board = new int[n][n];
        for (int[] row : board)
            for (int c = 0; c < n; c++) row[c] = in.nextInt();
        int[] dr = {0, 1, 0, -1}, dc = {-1, 0, 1, 0}, heading = {0, 3, 1, 0, 2};
        for (int leg = 0, r = n / 2, c = n / 2; leg < 2 * n - 1; leg++)
            for (int k = 0; k < Math.min(leg / 2 + 1, n - 1); k++)
                track.add(new int[] {r += dr[leg % 4], c += dc[leg % 4]});
        while (commands-- > 0) {
            int d = heading[in.nextInt()], s = in.nextInt();
            for (int k = 1; k <= s; k++) board[n / 2 + dr[d] * k][n / 2 + dc[d] * k] = 0;
            closeGaps();
            while (burst()) closeGaps();
            replaceRuns();
        }
        System.out.println(score);
    }
}
