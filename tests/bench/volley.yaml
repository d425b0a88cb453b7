# Two mingled armies stand and fire, all in the same ticks.
tick_rate: 10
ticks: 12
world: {size: [2000, 2000]}
kinds:
  soldier:
    health: 100
    sight: 3
    weapon: {damage: 1, range: 3, cooldown: 0.3}
    states: {fire: {do: attack}}
groups:
  red: {kind: soldier, team: red, count: 500000}
  blue: {kind: soldier, team: blue, count: 500000}
