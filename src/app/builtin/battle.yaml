# Two armies of tanks cross a ruined town toward each other's camp, and fight where they meet.
tick_rate: 30
ticks: 600
world:
  size: [280, 190]
  walls: [[131, 12, 10, 6], [146, 27, 6, 9], [124, 44, 14, 2], [136, 46, 2, 7], [150, 58, 9, 6],
          [128, 72, 7, 7], [143, 86, 12, 2], [143, 88, 2, 6], [124, 101, 9, 5], [146, 110, 6, 8],
          [131, 128, 2, 8], [131, 136, 13, 2], [150, 150, 9, 6], [127, 165, 7, 9], [143, 178, 10, 2],
          [92, 26, 12, 7], [100, 84, 9, 6], [84, 124, 14, 6], [104, 152, 7, 7], [50, 60, 16, 8],
          [178, 38, 12, 6], [171, 94, 8, 7], [184, 138, 13, 7], [172, 170, 7, 6], [216, 112, 16, 8]]
  circles: [[114, 62, 4], [112, 116, 3], [166, 76, 3], [165, 122, 4], [164, 14, 3], [72, 100, 5],
            [60, 160, 6], [44, 22, 5], [206, 70, 6], [228, 28, 5], [226, 166, 5]]
  zones:
    west: [0, 0, 12, 190]
    east: [268, 0, 12, 190]
kinds:
  tank:
    radius: 0.4
    speed: 4
    health: 4
    sight: 6
    weapon: {damage: 1, range: 5, cooldown: 1}
    transitions:
      - {when: health <= 0, to: wreck}
    states:
      advance:
        do: goto
        transitions:
          - {when: enemy_distance < 6, to: attack}
          - {when: arrived, to: search}
      attack:
        do: attack
        transitions:
          - {when: enemy_distance >= 6, to: advance}
      search:
        do: wander
        transitions:
          - {when: enemy_distance < 6, to: attack}
      wreck: {do: die}
groups:
  red: {kind: tank, team: red, count: 5000, spawn: [12, 0, 115, 190], goal: east, planner: field}
  blue: {kind: tank, team: blue, count: 5000, spawn: [153, 0, 115, 190], goal: west, planner: field}
