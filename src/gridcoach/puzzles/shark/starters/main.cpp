#include <iostream>
using namespace std;

int n, m;
// -1 is a black block, 0 is a rainbow block, and 1 to m are the colours.
// -1은 검은색 블록, 0은 무지개 블록, 1부터 m까지는 일반 블록의 색입니다.
int board[20][20];

int main() {
    cin >> n >> m;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            cin >> board[r][c];

    // Write your solution here, and print its answer in place of the 0.
    // 여기에 풀이를 작성하고, 0 대신 답을 출력하세요.
    cout << 0 << '\n';
    return 0;
}
