#include <iostream>
using namespace std;

int n;
// order lists the pupils as they sit down, and likes[p] holds the four whom pupil p likes.
// order는 학생들이 앉는 순서이고, likes[p]는 p번 학생이 좋아하는 학생 4명입니다.
int order[400];
int likes[401][4];

int main() {
    cin >> n;
    for (int i = 0; i < n * n; i++) {
        cin >> order[i];
        for (int k = 0; k < 4; k++)
            cin >> likes[order[i]][k];
    }

    // Write your solution here, and print its answer in place of the 0.
    // 여기에 풀이를 작성하고, 0 대신 답을 출력하세요.
    cout << 0 << '\n';
    return 0;
}
