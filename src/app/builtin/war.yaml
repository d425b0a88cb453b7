# Two armies of 50,000 tanks, whose fronts have already mingled, fight through a ruined town.
tick_rate: 30
ticks: 150
world:
  size: [1024, 576]
  generate: rooms
  zones:
    west: [0, 0, 12, 576]
    east: [1012, 0, 12, 576]
kinds:
  tank:
    radius: 0.4
    speed: 4
    health: 6
    sight: 6
    weapon: {damage: 1, range: 5, cooldown: 1}
    transitions:
      - {when: health <= 0, to: wreck}
    states:
      advance:
        do: goto
        transitions:
          - {when: enemy_distance < 6, to: attack}
      attack:
        do: attack
        transitions:
          - {when: enemy_distance >= 6, to: advance}
      wreck: {do: die}
groups:
  red: {kind: tank, team: red, count: 50000, spawn: [0, 0, 600, 576], goal: east, planner: field}
  blue: {kind: tank, team: blue, count: 50000, spawn: [424, 0, 600, 576], goal: west, planner: field}
