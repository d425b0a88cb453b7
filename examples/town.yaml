# A day in a town lasts four minutes. People rise at their own hours, earn coins in the fields and
# the mill, and spend them at the bakery when they are hungry. It serves six at a time, in the order
# in which they came. Some look in at the inn before they go home.
tick_rate: 20
ticks: 14400

world:
  size: [72, 44]
  walls:
    # Terraces.
    - [3, 4, 14, 2]
    - [3, 11, 14, 2]
    - [3, 18, 14, 2]
    - [3, 25, 14, 2]
    - [3, 32, 14, 2]
    - [3, 39, 14, 2]
    # The bakery, the inn and the mill.
    - [28, 2, 16, 1]
    - [28, 2, 1, 6]
    - [43, 2, 1, 6]
    - [28, 41, 16, 1]
    - [28, 32, 1, 10]
    - [43, 32, 1, 10]
    - [28, 32, 5, 1]
    - [39, 32, 5, 1]
    - [54, 28, 16, 1]
    - [54, 41, 16, 1]
    - [69, 28, 1, 14]
  circles: [[36, 22, 2]]
  zones:
    terraces: [1, 1, 18, 42]
    bakery: [29, 3, 14, 7]
    inn: [29, 34, 14, 7]
    fields: [54, 2, 16, 22]
    mill: [56, 29, 13, 12]

globals: {hour: 5, day: 1, loaves_sold: 0, takings: 0}

kinds:
  clock:
    radius: 0.8
    speed: 0
    rates: {global.hour: 0.1}
    transitions:
      - {when: global.hour >= 24, add: {global.hour: -24, global.day: 1}}

  person:
    speed: 4
    vars:
      hunger: {start: "random(0, 50)", min: 0, max: 100}
      coins: {start: 6, min: 0}
      rises: "random(5.2, 8)"
      rests: var.rises + 10
      pace: {start: "normal(0.8, 0.1)", min: 0.5, max: 1}
    rates: {var.hunger: 0.7}
    states:
      sleep:
        rates: {var.hunger: 0.15}
        transitions:
          - {when: [global.hour >= var.rises, global.hour < var.rests], to: commute}
      commute:
        do: goto
        speed: var.pace
        transitions:
          - {when: global.hour >= var.rests, to: go_home}
          - {when: arrived, to: work}
      work:
        do: wander
        speed: 0.25
        rates: {var.coins: 0.08}
        transitions:
          - {when: [var.hunger > 60, var.coins >= 2], to: go_shopping}
          - {when: [global.hour >= var.rests, var.coins >= 10], to: go_out}
          - {when: global.hour >= var.rests, to: go_home}
          - {when: [not in_zone fields, not in_zone mill], to: commute}
      go_shopping:
        do: goto
        goal: bakery
        speed: var.pace
        transitions:
          - {when: arrived, to: queue}
      queue:
        transitions:
          - {when: always, to: buy}
      buy:
        limit: 6
        transitions:
          - when: time_in_state >= 1.5
            to: commute
            set: {var.hunger: 0}
            add: {var.coins: -2, global.takings: 2, global.loaves_sold: 1}
      go_out:
        do: goto
        goal: inn
        speed: var.pace
        transitions:
          - {when: arrived, to: drink, add: {var.coins: -3, global.takings: 3}}
      drink:
        do: wander
        speed: 0.1
        rates: {var.hunger: -1}
        transitions:
          - {when: time_in_state >= 20, to: go_home}
      go_home:
        do: goto
        goal: home
        speed: var.pace
        transitions:
          - {when: arrived, to: sleep}

groups:
  clock: {kind: clock, spawn: [36, 16]}
  farmers: {kind: person, count: 120, spawn: terraces, goal: fields}
  millers: {kind: person, count: 60, spawn: terraces, goal: mill}
