# For each row of seats, print how many heights can be seen from its left end. It is wrong after one case.
tallest = 0
for case in range(1, int(input()) + 1):
    input()
    seen = 0
    for height in map(int, input().split()):
        if height > tallest:
            tallest = height
            seen += 1
    print(f"#{case} {seen}")
