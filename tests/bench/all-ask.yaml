# The walkers of the open field all set off in one tick, once the run is under way.
tick_rate: 10
ticks: 16
world: {size: [2000, 2000]}
kinds:
  walker:
    speed: 1.4
    states:
      wait: {transitions: [{when: time_in_state > 0.2, to: walk}]}
      walk: {do: goto}
groups:
  crowd: {kind: walker, count: 1000000, goal: random}
