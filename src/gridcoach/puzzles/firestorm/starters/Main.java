import java.util.Scanner;

public class Main {
    static int n, q, size;
    // The board has size rows and size columns, where size is 2 to the power of n.
    // 격자는 size행 size열이고, size는 2의 n제곱입니다.
    static int[][] ice;
    static int[] levels;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        q = in.nextInt();
        size = 1 << n;
        ice = new int[size][size];
        for (int r = 0; r < size; r++)
            for (int c = 0; c < size; c++)
                ice[r][c] = in.nextInt();
        levels = new int[q];
        for (int i = 0; i < q; i++)
            levels[i] = in.nextInt();

        // Write your solution here, and print the sum and the largest lump's size in place of the zeros.
        // 여기에 풀이를 작성하고, 0 대신 얼음의 합과 가장 큰 덩어리의 칸 수를 출력하세요.
        System.out.println(0);
        System.out.println(0);
    }
}
