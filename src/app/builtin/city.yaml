# 20,000 walkers leave a walled town by whichever edge is nearest on foot.
tick_rate: 30
ticks: 300
world:
  size: [256, 256]
  generate: rooms
  room: 16
  corridor: 5
  zones:
    north: [0, 0, 256, 3]
    south: [0, 253, 256, 3]
kinds:
  walker:
    radius: 0.3
    speed: 3
    states:
      walk:
        do: goto
        transitions:
          - {when: arrived, to: done}
      done: {do: leave}
groups:
  citizens: {kind: walker, count: 20000, spawn: anywhere, goal: [north, south]}
