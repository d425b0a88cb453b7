# Every key of a flat world, and none with its default.
seed: 7
tick_rate: 30
ticks: 900
until: victory
capacity: 500
templates:
  mortal: &mortal {when: health <= 0, to: dead}
world:
  size: [48, 32]
  generate: rooms
  seed: 9
  corridor: 3
  room: 10
  density: 0.25
  walls:
    - [4, 5, 2, 3]
  circles:
    - [20.5, 10, 1.5]
  zones:
    base: [1, 1, 8, 8]
    mud: [12, 12, 4, 6]
  costs: {mud: 2.5}
  layers:
    danger: [[0, 255], [64, 128]]
kinds:
  tank:
    radius: 0.45
    speed: 3
    min_speed: 0.5
    acceleration: 12
    health: 5
    sight: 8
    fov: 120
    fragile: true
    weapon: {damage: 2, range: 6, cooldown: 0.5, self_damage: 0.25}
    flock: {range: 4, separation: 3, cohesion: 2, alignment: 0.5}
    initial: patrol
    transitions:
      - *mortal
    states:
      dead: {do: die, signal: victory}
      patrol:
        do: patrol
        speed: 0.5
        transitions:
          - {when: [enemy_distance < 8, not in_zone base], to: attack}
          - {when: layer.danger > 100, to: attack}
      attack:
        do: attack
        goal: last_seen
        target: blue
        transitions:
          - {when: [time_in_state >= 2.5, chance 0.5, signal alarm], to: patrol}
  rock: {speed: 0, obstacle: true}
groups:
  red:
    kind: tank
    count: 15
    team: north
    spawn: [1, 1, 8, 30]
    facing: 90
    goal: [base, mud]
    route: [[34, 6], [34.5, 24]]
    planner: astar
    heuristic: euclidean
    leaders: 2
  blue: {kind: tank, team: south, spawn: [[40, 5], [42, 5]], goal: [3, 3]}
  rocks: {kind: rock, count: 0, spawn: mud}
events:
  - {at: 1, block: [10, 10, 2, 2]}
  - {at: 2, open: mud}
  - {at: 3, signal: alarm}
  - {at: 4, clear: alarm}
  - {at: 5, spawn: rocks, count: 3, every: 2.5, times: 4}
  - {at: 6, move: blue, to: base}
