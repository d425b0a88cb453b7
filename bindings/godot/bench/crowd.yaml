# A crowd that walks across open ground. The benchmark sets its number, and the sizes to suit.
tick_rate: 30
world:
  size: [64, 32]
kinds:
  walker:
    radius: 0.3
    speed: 2
    vars: {mood: {start: "random(0, 1)"}}
    states: {walk: {do: goto}}
groups:
  crowd: {kind: walker, count: 1, spawn: [0, 0, 32, 32], goal: [63, 16]}
