import java.util.Scanner;

public class Main {
    static int n, m;
    static int[][] water;
    // Each command is a direction from 1 to 8, and a distance.
    // 명령은 1부터 8까지의 방향과 거리로 되어 있습니다.
    static int[] directions, distances;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        m = in.nextInt();
        water = new int[n][n];
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                water[r][c] = in.nextInt();
        directions = new int[m];
        distances = new int[m];
        for (int i = 0; i < m; i++) {
            directions[i] = in.nextInt();
            distances[i] = in.nextInt();
        }

        // Write your solution here, and print the sum of the water in place of the 0.
        // 여기에 풀이를 작성하고, 0 대신 물의 합을 출력하세요.
        System.out.println(0);
    }
}
