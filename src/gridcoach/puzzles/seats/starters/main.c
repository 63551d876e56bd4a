#include <stdio.h>

int n;
// order lists the pupils as they sit down, and likes[p] holds the four whom pupil p likes.
// order는 학생들이 앉는 순서이고, likes[p]는 p번 학생이 좋아하는 학생 4명입니다.
int order[400];
int likes[401][4];

int main(void) {
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n * n; i++) {
        if (scanf("%d", &order[i]) != 1) return 1;
        for (int k = 0; k < 4; k++)
            if (scanf("%d", &likes[order[i]][k]) != 1) return 1;
    }

    // Write your solution here, and print its answer in place of the 0.
    // 여기에 풀이를 작성하고, 0 대신 답을 출력하세요.
    printf("%d\n", 0);
    return 0;
}
