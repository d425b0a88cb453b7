# Walker 0, walker 1 and the target 2 stand still until they are told otherwise.
tick_rate: 10
until: finish
globals: {score: 3}

world:
  size: [32, 24]
  walls: [[30, 0, 2, 4]]
  zones:
    pen: [20, 16, 4, 4]
    gate: [10, 20, 2, 2]
  layers:
    scent: {start: 0}

kinds:
  walker:
    speed: 4
    health: 10
    sight: 6
    vars: {ammo: {start: 7}}
    transitions:
      - {when: health <= 0, to: dead}
      - {when: var.ammo == 1, become: targets}
      - {when: var.ammo == 2, set: {var.ammo: 3}}
    states:
      walk:
        do: goto
        transitions:
          - {when: signal leave, to: gone}
      fight: {do: attack, weapon: {damage: 1, speed: 5}}
      dead: {do: die}
      gone: {do: leave}
      done: {signal: finish}
  target: {health: 100}

groups:
  walkers: {kind: walker, team: blue, spawn: [[2.5, 3.5], [6.5, 3.5]]}
  targets: {kind: target, team: red, spawn: [[6.5, 8.5]]}
