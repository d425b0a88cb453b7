# Every key of the behaviour language.
tick_rate: 20
world:
  size: [24, 12]
  layers:
    scent: {start: 0.5, rate: 0.1, half_life: 4, spread: 1.5, min: -1, max: 90}
    moss: {start: [[0, 9], [200, 3]]}
globals: {gold: 10, hour: -2.5}
kinds:
  mage:
    sight: 12
    health: 9
    vars:
      mana: {start: "random(1, 3)", min: 0, max: 5}
      armour: 2
    rates: {var.mana: 0.5, layer.scent: var.mana}
    senses:
      hurt: {who: allies, state: rest, when: [health < 9, var.mana > 0], range: 6}
    weapon:
      damage: max(1, 4 - other.var.armour)
      cooldown: 1 / var.mana
      speed: 9
      splash: 1.5
      push: 3
      add: {var.armour: -0.5}
    transitions:
      - {when: health <= 0, become: ghosts, spawn: blue, add: {global.gold: -1}}
    states:
      fight:
        do: attack
        speed: var.mana / 5
        transitions:
          - {when: count.hurt > 0, to: heal}
          - {when: time_in_state > var.mana, to: rest, set: {var.mana: 0}}
      heal:
        do: attack
        target: hurt
        weapon: {damage: -1, range: 2, cooldown: 0.5, self_damage: 0.1, add: {global.hour: 1}}
        transitions:
          - {when: distance.hurt > 6, to: fight}
      rest:
        limit: 2
        rates: {var.mana: 2, health: 0.25}
        transitions:
          - {when: chance var.mana / 5, to: fight}
  ghost:
    states:
      drift: {do: climb, layer: scent}
groups:
  red: {kind: mage, team: red, count: 6, spawn: [1, 1, 6, 10]}
  blue: {kind: mage, team: blue, count: 6, spawn: [12, 1, 6, 10]}
  ghosts: {kind: ghost, count: 0}
