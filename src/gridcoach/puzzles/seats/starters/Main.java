import java.util.Scanner;

public class Main {
    static int n;
    // order lists the pupils as they sit down, and likes[p] holds the four whom pupil p likes.
    // order는 학생들이 앉는 순서이고, likes[p]는 p번 학생이 좋아하는 학생 4명입니다.
    static int[] order;
    static int[][] likes;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        order = new int[n * n];
        likes = new int[n * n + 1][4];
        for (int i = 0; i < n * n; i++) {
            order[i] = in.nextInt();
            for (int k = 0; k < 4; k++)
                likes[order[i]][k] = in.nextInt();
        }

        // Write your solution here, and print its answer in place of the 0.
        // 여기에 풀이를 작성하고, 0 대신 답을 출력하세요.
        System.out.println(0);
    }
}
