// expect: AC
import java.util.*;

public class Main {
    static final int[] DR = {-1, 1, 0, 0}, DC = {0, 0, -1, 1};
    static int n;
    static int[][] ice;

    static boolean icy(int r, int c) {
        return r >= 0 && r < n && c >= 0 && c < n && ice[r][c] > 0;
    }

    static void turn(int top, int left, int width) {
        int last = width - 1;
        for (int i = 0; i < width / 2; i++)
            for (int j = i; j < last - i; j++) {
                int kept = ice[top + i][left + j];
                ice[top + i][left + j] = ice[top + last - j][left + i];
                ice[top + last - j][left + i] = ice[top + last - i][left + last - j];
                ice[top + last - i][left + last - j] = ice[top + j][left + last - i];
                ice[top + j][left + last - i] = kept;
            }
    }

    static void melt() {
        List<int[]> melting = new ArrayList<>();
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                int around = 0;
                for (int d = 0; d < 4; d++)
                    if (icy(r + DR[d], c + DC[d])) around++;
                if (ice[r][c] > 0 && around < 3) melting.add(new int[] {r, c});
            }
        for (int[] cell : melting) ice[cell[0]][cell[1]]--;
    }

    static int lump(int r, int c, boolean[][] seen) {
        if (!icy(r, c) || seen[r][c]) return 0;
        seen[r][c] = true;
        int cells = 1;
        for (int d = 0; d < 4; d++) cells += lump(r + DR[d], c + DC[d], seen);
        return cells;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = 1 << in.nextInt();
        int count = in.nextInt();
        ice = new int[n][n];
        for (int[] row : ice)
            for (int c = 0; c < n; c++) row[c] = in.nextInt();
        while (count-- > 0) {
            int width = 1 << in.nextInt();
            for (int top = 0; top < n; top += width)
                for (int left = 0; left < n; left += width) turn(top, left, width);
            melt();
        }
        int sum = 0, largest = 0;
        boolean[][] seen = new boolean[n][n];
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                sum += ice[r][c];
                largest = Math.max(largest, lump(r, c, seen));
            }
        System.out.println(sum);
        System.out.println(largest);
    }
}
