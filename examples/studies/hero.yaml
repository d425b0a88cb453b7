# Study 5. A hero walks through trees and towers by dynamic programming. A cell is 32 units of DotA 2.
#   throng path hero.yaml --planner dp --radius 0.75 --from 6.5,68.5 --to 184.5,24.5 --png stages.png
#   throng sweep hero.yaml --vary groups.hero.planner=dp,theta,astar --out hero
tick_rate: 30
ticks: 1200
until: there
world:
  size: [192, 110]
  circles:
    # Towers
    - [62, 38, 4.5]
    - [118, 72, 4.5]
    # Buildings
    - [92, 55, 9.3125]
    - [150, 30, 9.3125]
    # Trees
    - [25, 72, 4]
    - [21, 66, 4]
    - [19, 59, 4]
    - [24, 54, 4]
    - [35, 23, 4]
    - [39, 29, 4]
    - [43, 23, 4]
    - [47, 29, 4]
    - [45, 83, 4]
    - [48, 77, 4]
    - [43, 72, 4]
    - [39, 66, 4]
    - [58, 63, 4]
    - [58, 56, 4]
    - [62, 50, 4]
    - [67, 55, 4]
    - [77, 28, 4]
    - [75, 35, 4]
    - [77, 42, 4]
    - [82, 37, 4]
    - [83, 78, 4]
    - [79, 84, 4]
    - [74, 79, 4]
    - [73, 72, 4]
    - [122, 45, 4]
    - [124, 52, 4]
    - [128, 58, 4]
    - [128, 65, 4]
    - [117, 21, 4]
    - [116, 14, 4]
    - [121, 9, 4]
    - [126, 14, 4]
    - [139, 69, 4]
    - [135, 75, 4]
    - [132, 81, 4]
    - [127, 86, 4]
    - [166, 51, 4]
    - [166, 44, 4]
    - [170, 38, 4]
    - [173, 44, 4]
    - [158, 81, 4]
    - [162, 87, 4]
    - [164, 94, 4]
    - [162, 101, 4]
    - [174, 8, 4]
    - [173, 15, 4]
    - [175, 22, 4]
    - [180, 27, 4]
kinds:
  hero:
    radius: 0.75
    speed: 13.875
    states:
      walk:
        do: goto
        transitions:
          - {when: arrived, to: done}
      done: {do: idle, signal: there}
groups:
  hero: {kind: hero, spawn: [6.5, 68.5], goal: [184.5, 24.5], planner: dp}
