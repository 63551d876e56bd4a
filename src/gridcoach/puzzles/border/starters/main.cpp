#include <iostream>
using namespace std;

int n;
// A dot is an empty cell, and a capital letter is an animal of that species.
// 점은 빈칸이고, 알파벳 대문자는 그 종의 동물입니다.
char island[4][4];

int main() {
    cin >> n;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            cin >> island[r][c];

    // Write your solution here. If there is a fence, print yes and its drawing in place of the no.
    // 여기에 풀이를 작성하세요. 울타리를 세울 수 있으면 no 대신 yes와 그림을 출력합니다.
    cout << "no" << '\n';
    return 0;
}
