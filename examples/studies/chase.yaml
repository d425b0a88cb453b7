# Study 3. Soldiers from all sides hunt a faster target by D* Lite, among walls and rolling boulders.
# Each strikes once and dies. The target outlasts them, so that all are timed.
#   throng sweep chase.yaml --vary groups.soldiers.heuristic=manhattan,euclidean \
#     --vary groups.soldiers.count=10,1000 --repeat 3 --out chase
# Only static obstacles: --set groups.boulders.count=0
# None: also --set world.walls=null --set events.2=null --set events.1=null
tick_rate: 30
ticks: 1800
world:
  size: [96, 96]
  walls:
    - [20, 20, 22, 2]
    - [54, 20, 22, 2]
    - [20, 74, 22, 2]
    - [54, 74, 22, 2]
    - [20, 30, 2, 36]
    - [74, 30, 2, 36]
    - [44, 44, 8, 8]
kinds:
  soldier:
    radius: 0.3
    speed: 6
    sight: 4
    weapon: {damage: 1, range: 1.5, cooldown: 1, self_damage: 1}
    states:
      hunt:
        do: goto
        transitions:
          - {when: arrived, to: strike}
      strike:
        do: attack
        transitions:
          - {when: health <= 0, to: dead}
          - {when: enemy_distance >= 3, to: hunt}
      dead: {do: die}
  quarry:
    radius: 0.5
    speed: 8
    health: 1000000
    states:
      run: {do: patrol}
  boulder:
    radius: 1.5
    speed: 2
    obstacle: true
    states:
      roll: {do: wander}
groups:
  soldiers:
    kind: soldier
    team: hunters
    count: 10
    spawn: anywhere
    goal: target
    planner: dstar
    heuristic: euclidean
  target:
    kind: quarry
    team: prey
    spawn: [34, 36]
    route: [[62, 36], [34, 36]]
  boulders: {kind: boulder, count: 10, spawn: [8, 8, 80, 80]}
events:
  - {at: 3, move: target, to: [34, 60]}
  - {at: 1.5, block: [42, 20, 12, 2]}
  - {at: 4, block: [42, 74, 12, 2]}
