#include <iostream>
using namespace std;

int n;
int sand[499][499];

int main() {
    ios::sync_with_stdio(false);
    cin >> n;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            cin >> sand[r][c];

    // Write your solution here, and print the sand that lands off the board in place of the 0.
    // 여기에 풀이를 작성하고, 0 대신 격자 밖으로 나간 모래의 양을 출력하세요.
    cout << 0 << '\n';
    return 0;
}
