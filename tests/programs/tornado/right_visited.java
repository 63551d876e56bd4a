// expect: AC
import java.io.*;

public class Main {
    static int n, lost;
    static int[][] sand;

    static void drop(int r, int c, int amount) {
        if (r < 1 || r > n || c < 1 || c > n) lost += amount;
        else sand[r][c] += amount;
    }

    static void scatter(int r, int c, int dr, int dc) {
        int amount = sand[r][c];
        int one = amount / 100, two = amount / 50, five = amount / 20, seven = amount * 7 / 100, ten = amount / 10;
        sand[r][c] = 0;
        for (int side = -1; side <= 1; side += 2) {
            int sr = side * dc, sc = side * dr;
            drop(r - dr + sr, c - dc + sc, one);
            drop(r + sr, c + sc, seven);
            drop(r + 2 * sr, c + 2 * sc, two);
            drop(r + dr + sr, c + dc + sc, ten);
        }
        drop(r + 2 * dr, c + 2 * dc, five);
        drop(r + dr, c + dc, amount - five - 2 * (one + two + seven + ten));
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        n = (int) in.nval;
        sand = new int[n + 1][n + 1];
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= n; c++) {
                in.nextToken();
                sand[r][c] = (int) in.nval;
            }
        boolean[][] visited = new boolean[n + 2][n + 2];
        int r = n / 2 + 1, c = r, dr = -1, dc = 0;
        while (r > 1 || c > 1) {
            visited[r][c] = true;
            if (!visited[r - dc][c + dr]) {
                int old = dr;
                dr = -dc;
                dc = old;
            }
            r += dr;
            c += dc;
            scatter(r, c, dr, dc);
        }
        System.out.println(lost);
    }
}
