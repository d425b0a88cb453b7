# The map, the units and the waves of the game. It reads this file each time that it starts.
tick_rate: 30
ticks: 3600
globals: {mined: 120}  # all the gold there has ever been; the game counts what it spends

world:
  size: [80, 40]
  walls: [[52, 17, 3, 6], [55, 18, 2, 3], [62, 0, 4, 3], [60, 37, 5, 3], [0, 0, 5, 3], [0, 36, 3, 4]]
  zones:
    upper_river: [28, 0, 3, 7]
    middle_river: [28, 14, 3, 12]
    lower_river: [28, 33, 3, 7]
    mine: [35, 18, 3, 4]
    store: [13, 18, 2, 4]
    muster: [14, 25, 7, 8]
  costs: {upper_river: never, middle_river: never, lower_river: never}  # arrows fly over

templates:
  mortal: &mortal [{when: [health <= 0, var.fallen == 0], to: dead, set: {var.fallen: 1}}]
  death: &death
    dead: {do: die, transitions: [{when: time_in_state > 4, to: gone}]}
    gone: {do: leave}
  # The game sets `bold` with each order: 1 to fight on the way, and 0 to march past.
  soldier: &soldier
    initial: march
    vars: {bold: 0, fallen: 0}
    transitions: *mortal
    states:
      <<: *death
      march:
        do: goto
        transitions:
          - {when: [enemy_distance < 99, not ordered], to: fight}
          - {when: [enemy_distance < 99, var.bold > 0], to: fight}
      fight:
        do: attack
        transitions:
          - {when: [ordered, var.bold == 0], to: march}
          - {when: enemy_distance >= 99, to: march}
  # They turn on whatever of yours they come close to, walls included.
  invader: &invader
    initial: advance
    vars: {fallen: 0}
    transitions: *mortal
    states:
      <<: *death
      advance: {do: goto, transitions: [{when: enemy_distance < 99, to: fight}]}
      fight: {do: attack, transitions: [{when: enemy_distance >= 99, to: advance}]}

kinds:
  keep:
    radius: 2.5
    speed: 0
    health: 900
    states: {stand: {transitions: [{when: health <= 0, to: ruin}]}, ruin: {do: die}}
  wall:
    radius: 0.5
    speed: 0
    health: 120
    states: {stand: {transitions: [{when: health <= 0, to: gone}]}, gone: {do: leave}}
  pikeman:  # reaches over a wall
    <<: *soldier
    radius: 0.38
    speed: 3.5
    health: 16
    sight: 4
    weapon: {damage: 2, range: 1.7, cooldown: 0.9}
  archer:
    <<: *soldier
    radius: 0.32
    speed: 3.5
    health: 6
    sight: 10
    weapon: {damage: 2, range: 10, cooldown: 1.3, speed: 24}
  rider:
    <<: *soldier
    radius: 0.5
    speed: 7.5
    health: 30
    sight: 5
    weapon: {damage: 4, range: 0.9, cooldown: 0.8, splash: 0.4, push: 4}
  worker:
    radius: 0.3
    speed: 5
    health: 6
    sight: 4
    initial: fetch
    vars: {fallen: 0}
    transitions: *mortal
    states:
      <<: *death
      fetch:
        do: goto
        goal: mine
        transitions:
          - &obey {when: ordered, to: march}
          - &take_fright {when: enemy_distance < 99, to: hide}
          - {when: arrived, to: dig}
      dig: {transitions: [*obey, *take_fright, {when: time_in_state > 1, to: carry}]}
      carry:
        do: goto
        goal: store
        transitions: [*obey, {when: arrived, to: fetch, add: {global.mined: 12}}]
      hide: {do: goto, goal: store, transitions: [*obey, {when: time_in_state > 5, to: fetch}]}
      march: {do: goto, transitions: [{when: not ordered, to: fetch}]}
  raider:
    <<: *invader
    radius: 0.33
    speed: 4.2
    health: 6
    sight: 2.5
    weapon: {damage: 1.5, range: 0.6, cooldown: 0.8}
  ogre:
    <<: *invader
    radius: 0.9
    speed: 3.2
    health: 130
    sight: 2.5
    weapon: {damage: 7, range: 1.4, cooldown: 1.4, splash: 1, push: 7}

# In the order of `enum group` in game.h.
groups:
  pikemen: {kind: pikeman, team: blue, count: 30, spawn: muster, goal: home}
  archers: {kind: archer, team: blue, count: 20, spawn: muster, goal: home}
  riders: {kind: rider, team: blue, count: 8, spawn: muster, goal: home}
  workers: {kind: worker, team: blue, count: 8, spawn: [13, 16, 3, 8], goal: store}
  keep: {kind: keep, team: blue, spawn: [10, 20]}
  walls: {kind: wall, team: blue, count: 0}
  north: &horde
    {kind: raider, team: red, count: 0, spawn: [69, 1, 10, 14], goal: keep, if_cut_off: approach}
  south: {<<: *horde, spawn: [69, 25, 10, 14]}
  ogres: {<<: *horde, kind: ogre, spawn: [69, 16, 10, 8]}

# Spawns with the same time are one wave.
events:
  - {move: pikemen, to: [21, 14, 4, 12]}
  - {move: archers, to: [18, 14, 3, 12]}
  - {order: pikemen, to: [23, 20], facing: 0, formation: {columns: 10, spacing: 1.1}}
  - {order: archers, to: [19, 20], facing: 0, formation: {columns: 10, spacing: 1.1}}
  - {order: riders, to: [20, 29], facing: 0, formation: {shape: wedge}}
  - {at: 10, spawn: north, count: 60}
  - {at: 30, spawn: south, count: 100}
  - {at: 30, spawn: ogres, count: 2}
  - {at: 52, spawn: north, count: 100}
  - {at: 52, spawn: south, count: 100}
  - {at: 52, spawn: ogres, count: 6}
