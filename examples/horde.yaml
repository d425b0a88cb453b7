# A horde of 20,000 stands idle round a walled town. Then the bell rings. Noise spreads through the
# gates and down the streets, and whoever hears it climbs it. The guards' fire makes more of it, and
# everyone who is bitten joins the horde.
tick_rate: 15
ticks: 1500

world:
  size: [288, 176]
  walls:
    # The town wall, with a gate in each side.
    - [104, 54, 35, 2]
    - [149, 54, 35, 2]
    - [104, 120, 35, 2]
    - [149, 120, 35, 2]
    - [104, 54, 2, 29]
    - [104, 93, 2, 29]
    - [182, 54, 2, 29]
    - [182, 93, 2, 29]
    # Houses.
    - [112, 62, 10, 6]
    - [127, 62, 10, 6]
    - [151, 62, 10, 6]
    - [166, 62, 10, 6]
    - [112, 73, 14, 7]
    - [162, 73, 14, 7]
    - [112, 96, 14, 7]
    - [162, 96, 14, 7]
    - [112, 108, 10, 6]
    - [127, 108, 10, 6]
    - [151, 108, 10, 6]
    - [166, 108, 10, 6]
  zones:
    town: [107, 57, 74, 62]
    square: [132, 76, 24, 24]
  layers:
    noise: {start: 0, spread: 24, half_life: 12}

globals: {bitten: 0}

kinds:
  zombie:
    speed: 2.4
    health: 3
    sight: 5
    vars:
      pace: {start: "normal(0.7, 0.15)", min: 0.3, max: 1}
    weapon: {damage: 0, range: 0.6, cooldown: 1, add: {var.infection: 0.4}}
    transitions:
      - {when: health <= 0, to: fallen}
      - {when: enemy_distance < 5, to: bite}
    states:
      idle:
        transitions:
          - {when: [layer.noise > 0.0001, chance 0.5], to: drawn}
      drawn: {do: climb, layer: noise, speed: var.pace}
      bite:
        do: attack
        transitions:
          - {when: always, to: drawn}
      fallen: {do: die}

  citizen: &citizen
    speed: 2.2
    sight: 7
    vars:
      infection: {start: 0, min: 0, max: 1}
    rates: {var.infection: 0.2 * var.infection}
    transitions:
      - {when: var.infection >= 1, become: turned, to: drawn, add: {global.bitten: 1}}
    states:
      stroll:
        do: goto
        goal: town
        transitions:
          - {when: enemy_distance < 7, to: scream}
          - {when: arrived, to: linger}
      linger:
        do: wander
        speed: 0.3
        transitions:
          - {when: enemy_distance < 7, to: scream}
          - {when: not in_zone town, to: stroll}
      scream:
        do: flee
        rates: {layer.noise: 20}
        transitions:
          - {when: [time_in_state > 2, enemies == 0], to: stroll}

  guard:
    <<: *citizen
    sight: 14
    weapon: {damage: "random(1, 3)", cooldown: 0.8, speed: 30, splash: 0.8, push: 4}
    states:
      watch:
        transitions:
          - {when: enemy_distance < 14, to: fire}
      fire:
        do: attack
        rates: {layer.noise: 40}
        transitions:
          - {when: enemies == 0, to: watch}

  bell:
    radius: 1.5
    speed: 0
    states:
      ring:
        rates: {layer.noise: 20000}
        transitions:
          - {when: time >= 45, to: still}
      still: {}

groups:
  bell: {kind: bell, spawn: [144, 88]}
  citizens: {kind: citizen, team: blue, count: 800, spawn: town}
  guards: {kind: guard, team: blue, count: 40, spawn: square}
  west: {kind: zombie, team: red, count: 10000, spawn: [0, 0, 88, 176]}
  east: {kind: zombie, team: red, count: 10000, spawn: [200, 0, 88, 176]}
  turned: {kind: zombie, team: red, count: 0}
