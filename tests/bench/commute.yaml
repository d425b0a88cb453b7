# Fifty thousand each want a route of their own.
tick_rate: 30
ticks: 150
world: {size: [512, 512], generate: rooms}
kinds:
  person: {speed: 1.4, states: {go: {do: goto}}}
groups:
  town: {kind: person, count: 50000, goal: random}
