# Makes up mazes, and finds the cheapest way through each.
import heapq
import sys

SIZE = 60


def costs_of(seed):
    costs = {}
    for place in ((x, y) for x in range(SIZE) for y in range(SIZE)):
        seed = (seed * 7919 + 13) % 65521
        costs[place] = 1 + seed % 9
    return costs


def cheapest(costs):
    reached = set()
    queue = [(0, (0, 0), "")]
    while True:
        total, (x, y), way = heapq.heappop(queue)
        if (x, y) == (SIZE - 1, SIZE - 1):
            return total, way
        if (x, y) not in reached:
            reached.add((x, y))
            for name, place in (("E", (x + 1, y)), ("S", (x, y + 1)), ("W", (x - 1, y)), ("N", (x, y - 1))):
                if place in costs and place not in reached:
                    heapq.heappush(queue, (total + costs[place], place, way + name))


for seed in range(int(sys.argv[1])):
    total, way = cheapest(costs_of(seed))
    print((total, way[:20]))
