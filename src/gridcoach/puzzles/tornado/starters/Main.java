import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Main {
    static int n;
    static int[][] sand;

    public static void main(String[] args) throws IOException {
        // There can be 249,001 numbers, and a BufferedReader is much faster than a Scanner.
        // 수가 249,001개까지 들어오므로 Scanner보다 훨씬 빠른 BufferedReader로 읽습니다.
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(in.readLine().trim());
        sand = new int[n][n];
        for (int r = 0; r < n; r++) {
            StringTokenizer row = new StringTokenizer(in.readLine());
            for (int c = 0; c < n; c++)
                sand[r][c] = Integer.parseInt(row.nextToken());
        }

        // Write your solution here, and print the sand that lands off the board in place of the 0.
        // 여기에 풀이를 작성하고, 0 대신 격자 밖으로 나간 모래의 양을 출력하세요.
        System.out.println(0);
    }
}
