n, m = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]
# Each command is a direction (1 up, 2 down, 3 left, 4 right), and a distance.
# 명령은 방향(1 위, 2 아래, 3 왼쪽, 4 오른쪽)과 거리로 되어 있습니다.
commands = [tuple(map(int, input().split())) for _ in range(m)]

# Write your solution here, and print the score in place of the 0.
# 여기에 풀이를 작성하고, 0 대신 점수를 출력하세요.
print(0)
