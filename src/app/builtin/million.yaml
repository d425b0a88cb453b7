# The work of open-field.yaml, for a million walkers.
tick_rate: 10
ticks: 100
world:
  size: [2000, 2000]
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
  crowd: {kind: walker, count: 1000000, spawn: anywhere, goal: random}
