#include <stdio.h>

int n;
// 0 is water, 1 to 6 is a fish of that size, and 9 is where the shark starts.
// 0은 빈칸, 1부터 6까지는 그 크기의 물고기, 9는 상어가 처음 있는 칸입니다.
int board[20][20];

int main(void) {
    if (scanf("%d", &n) != 1) return 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (scanf("%d", &board[r][c]) != 1) return 1;

    // Write your solution here, and print its answer in place of the 0.
    // 여기에 풀이를 작성하고, 0 대신 답을 출력하세요.
    printf("%d\n", 0);
    return 0;
}
