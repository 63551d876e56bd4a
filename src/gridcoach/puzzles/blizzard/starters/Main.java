import java.util.Scanner;

public class Main {
    static int n, m;
    static int[][] board;
    // Each command is a direction (1 up, 2 down, 3 left, 4 right), and a distance.
    // 명령은 방향(1 위, 2 아래, 3 왼쪽, 4 오른쪽)과 거리로 되어 있습니다.
    static int[] directions, distances;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        m = in.nextInt();
        board = new int[n][n];
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                board[r][c] = in.nextInt();
        directions = new int[m];
        distances = new int[m];
        for (int i = 0; i < m; i++) {
            directions[i] = in.nextInt();
            distances[i] = in.nextInt();
        }

        // Write your solution here, and print the score in place of the 0.
        // 여기에 풀이를 작성하고, 0 대신 점수를 출력하세요.
        System.out.println(0);
    }
}
