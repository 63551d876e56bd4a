# This program passes both tests, and is wrong. Run: gridcoach judge main.py
import heapq
import sys

cancelled = set()
for turn in range(int(sys.stdin.readline())):
    code, *values = map(int, sys.stdin.readline().split())
    if code == 100:
        minutes = [0, *values[1:]]
        waiting = [[] for _ in minutes]
    elif code == 200:
        order, loaves, oven = values
        heapq.heappush(waiting[oven], (-loaves, -turn, order))
    elif code == 300:
        cancelled.add(values[0])
    elif code == 400:
        oven = values[0]
        while waiting[oven] and waiting[oven][0][2] in cancelled:
            heapq.heappop(waiting[oven])
        if waiting[oven]:
            best = heapq.heappop(waiting[oven])
            print(best[2], -best[0] * minutes[oven])
        else:
            print(-1)
    else:
        source, target = values
        waiting[target] += waiting[source]
        waiting[source] = []
        heapq.heapify(waiting[target])
