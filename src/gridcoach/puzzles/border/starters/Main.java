import java.util.Scanner;

public class Main {
    static int n;
    // A dot is an empty cell, and a capital letter is an animal of that species.
    // 점은 빈칸이고, 알파벳 대문자는 그 종의 동물입니다.
    static char[][] island;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        island = new char[n][];
        for (int r = 0; r < n; r++)
            island[r] = in.next().toCharArray();

        // Write your solution here. If there is a fence, print yes and its drawing in place of the no.
        // 여기에 풀이를 작성하세요. 울타리를 세울 수 있으면 no 대신 yes와 그림을 출력합니다.
        System.out.println("no");
    }
}
