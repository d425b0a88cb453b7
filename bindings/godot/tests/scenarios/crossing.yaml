# Any wall in the middle changes where they go.
tick_rate: 10
world: {size: [16, 12]}
kinds:
  walker: {speed: 4, states: {walk: {do: goto}}}
groups:
  crowd: {kind: walker, count: 20, spawn: [0, 0, 3, 12], goal: [14.5, 5.5]}
