# A player, chased by 20,000. The walls come from the scene's TileMapLayer or GridMap.
tick_rate: 30

world:
  size: [256, 160]
  zones:
    north: [0, 0, 256, 68]
    rim: [0, 0, 256, 8]

kinds:
  hero:
    radius: 1
    speed: 11
    mass: 400
    health: 100
    states:
      # It keeps to its route until the player takes over.
      run: {do: patrol}

  zombie:
    radius: 0.25
    speed: 9
    health: 4
    sight: 1
    vars:
      pace: {start: "normal(0.65, 0.17)", min: 0.3, max: 1}
    weapon: {damage: 0.5, range: 0.8, cooldown: 1}
    states:
      hunt:
        do: goto
        speed: var.pace
        transitions:
          - &fall {when: health <= 0, to: fallen}
          - {when: enemy_distance < 1, to: bite}
      bite:
        do: attack
        transitions: [*fall, {when: enemies == 0, to: hunt}]
      fallen:
        do: die
        transitions:
          - {when: time_in_state > 4, to: gone}
      gone: {do: leave}

groups:
  player:
    kind: hero
    team: living
    spawn: [128, 80]
    route: [[176, 80], [176, 144], [80, 144], [80, 80]]
  horde: {kind: zombie, team: dead, count: 20000, spawn: north, goal: player, congestion: 0}
