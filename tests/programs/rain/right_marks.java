// expect: AC
import java.util.Scanner;

public class Main {
    static final int[] DR = {0, 0, -1, -1, -1, 0, 1, 1, 1}, DC = {0, -1, -1, 0, 1, 1, 1, 0, -1};

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), commands = in.nextInt();
        int[][] water = new int[n + 2][n + 2];
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= n; c++) water[r][c] = in.nextInt();
        boolean[][] cloud = new boolean[n + 1][n + 1];
        cloud[n][1] = cloud[n][2] = cloud[n - 1][1] = cloud[n - 1][2] = true;
        while (commands-- > 0) {
            int d = in.nextInt(), s = in.nextInt();
            boolean[][] wet = new boolean[n + 1][n + 1];
            for (int r = 1; r <= n; r++)
                for (int c = 1; c <= n; c++) {
                    wet[r][c] = cloud[Math.floorMod(r - 1 - DR[d] * s, n) + 1][Math.floorMod(c - 1 - DC[d] * s, n) + 1];
                    if (wet[r][c]) water[r][c]++;
                }
            for (int r = 1; r <= n; r++)
                for (int c = 1; c <= n; c++)
                    for (int k = 2; k <= 8; k += 2)
                        if (wet[r][c] && water[r + DR[k]][c + DC[k]] > 0) water[r][c]++;
            for (int r = 1; r <= n; r++)
                for (int c = 1; c <= n; c++) {
                    cloud[r][c] = !wet[r][c] && water[r][c] >= 2;
                    if (cloud[r][c]) water[r][c] -= 2;
                }
        }
        int sum = 0;
        for (int[] row : water)
            for (int amount : row) sum += amount;
        System.out.println(sum);
    }
}
