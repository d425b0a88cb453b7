tick_rate: 10
world: {size: [16, 12, 8]}
kinds:
  bird: {speed: 4, states: {fly: {do: goto}}}
groups:
  birds: {kind: bird, spawn: [[1.5, 5.5, 3]], goal: [14.5, 5.5, 3]}
