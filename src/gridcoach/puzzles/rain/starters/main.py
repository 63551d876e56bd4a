n, m = map(int, input().split())
water = [list(map(int, input().split())) for _ in range(n)]
# Each command is a direction from 1 to 8, and a distance.
# 명령은 1부터 8까지의 방향과 거리로 되어 있습니다.
commands = [tuple(map(int, input().split())) for _ in range(m)]

# Write your solution here, and print the sum of the water in place of the 0.
# 여기에 풀이를 작성하고, 0 대신 물의 합을 출력하세요.
print(0)
