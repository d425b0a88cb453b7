# The speed yardstick: a walker to every four cells, each bound for a random goal.
# For N walkers, set world.size to twice the square root of N.
tick_rate: 10
ticks: 100
world:
  size: [632, 632]
kinds:
  walker:
    radius: 0.3
    speed: 1.4
    states:
      walk:
        do: goto
        transitions:
          - {when: arrived, to: done}
      done: {do: idle}
groups:
  crowd: {kind: walker, count: 100000, spawn: anywhere, goal: random}
