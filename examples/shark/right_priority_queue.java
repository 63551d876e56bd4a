// expect: AC
// Comparable groups in a priority queue.
import java.util.*;

public class Main {
    static final int EMPTY = -2;
    static final int[][] STEPS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static int n;
    static int[][] board;

    static class Group implements Comparable<Group> {
        List<int[]> cells = new ArrayList<>();
        int rainbows, row, col;

        public int compareTo(Group o) {
            if (cells.size() != o.cells.size()) return o.cells.size() - cells.size();
            if (rainbows != o.rainbows) return o.rainbows - rainbows;
            return row != o.row ? o.row - row : o.col - col;
        }
    }

    static Group bfs(int row, int col, boolean[][] seen) {
        Group g = new Group();
        g.row = row;
        g.col = col;
        Deque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {row, col});
        seen[row][col] = true;
        while (!queue.isEmpty()) {
            int[] p = queue.poll();
            g.cells.add(p);
            if (board[p[0]][p[1]] == 0) g.rainbows++;
            for (int[] step : STEPS) {
                int r = p[0] + step[0], c = p[1] + step[1];
                if (r < 0 || c < 0 || r >= n || c >= n || seen[r][c]) continue;
                if (board[r][c] == 0 || board[r][c] == board[row][col]) {
                    seen[r][c] = true;
                    queue.add(new int[] {r, c});
                }
            }
        }
        for (int[] p : g.cells) seen[p[0]][p[1]] = board[p[0]][p[1]] != 0;
        return g;
    }

    static void gravity() {
        for (int c = 0; c < n; c++)
            for (int r = n - 1; r > 0; r--) {
                if (board[r][c] != EMPTY) continue;
                int above = r - 1;
                while (above > 0 && board[above][c] == EMPTY) above--;
                if (board[above][c] < 0) continue;
                board[r][c] = board[above][c];
                board[above][c] = EMPTY;
            }
    }

    static void turn() {
        int[][] turned = new int[n][n];
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) turned[n - 1 - c][r] = board[r][c];
        board = turned;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        in.nextInt();
        board = new int[n][n];
        for (int[] row : board)
            for (int c = 0; c < n; c++) row[c] = in.nextInt();
        int score = 0;
        while (true) {
            PriorityQueue<Group> groups = new PriorityQueue<>();
            boolean[][] seen = new boolean[n][n];
            for (int r = 0; r < n; r++)
                for (int c = 0; c < n; c++)
                    if (board[r][c] > 0 && !seen[r][c]) groups.add(bfs(r, c, seen));
            Group best = groups.poll();
            if (best == null || best.cells.size() < 2) break;
            score += best.cells.size() * best.cells.size();
            for (int[] p : best.cells) board[p[0]][p[1]] = EMPTY;
            gravity();
            turn();
            gravity();
        }
        System.out.println(score);
    }
}
