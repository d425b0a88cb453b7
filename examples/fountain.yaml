# A fountain. Drops well up in the middle, run to the nearest drain and leave. Each new one takes
# the room of one that left, so it can run for ever in the same memory.
tick_rate: 20
ticks: 100000

world:
  size: [32, 32]
  circles: [[9, 9, 1.5], [23, 9, 1.5], [9, 23, 1.5], [23, 23, 1.5]]
  zones:
    spring: [14, 14, 4, 4]
    north_west: [0, 0, 3, 3]
    north_east: [29, 0, 3, 3]
    south_west: [0, 29, 3, 3]
    south_east: [29, 29, 3, 3]

kinds:
  drop:
    radius: 0.25
    speed: 6
    states:
      flow:
        do: goto
        transitions:
          - {when: arrived, to: drained}
      drained: {do: leave}

groups:
  water:
    kind: drop
    count: 0
    spawn: spring
    goal: [north_west, north_east, south_west, south_east]

events:
  - {spawn: water, count: 2, every: 0.1}
