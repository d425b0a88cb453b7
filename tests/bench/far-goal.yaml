# Two thousand get a goal across a large map, once the run is under way.
tick_rate: 60
ticks: 300
world: {size: [2048, 2048], generate: rooms, room: 30, corridor: 4}
kinds:
  unit:
    speed: 4
    states:
      wait: {transitions: [{when: time_in_state > 0.1, to: go}]}
      go: {do: goto}
groups:
  army: {kind: unit, count: 2000, spawn: [2, 2, 100, 100], goal: [2000.5, 2000.5]}
