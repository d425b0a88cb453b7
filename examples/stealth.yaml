# Stealth. A thief slips past two guards to the vault. On the way out a third sees it, and raises
# the alarm. That guard runs to where it last saw the thief, searches, and walks home.
tick_rate: 30
ticks: 1500

world:
  cells:
    - '########################################'
    - '#......................#...............#'
    - '#......................#...............#'
    - '#......................#...............#'
    - '#......................................#'
    - '#......................................#'
    - '#.........#########....#...............#'
    - '#.........#.......#....#...............#'
    - '#.........#.......#....#...............#'
    - '#.........#.......#....#########..######'
    - '#.........#.......#....#...............#'
    - '#.........###..####....#...............#'
    - '#......................#...............#'
    - '#......................#...............#'
    - '########################...............#'
    - '#......................................#'
    - '#......................................#'
    - '#..........................#########...#'
    - '#..........................#...........#'
    - '#..........................#...........#'
    - '#..........................#...........#'
    - '#..........................#...........#'
    - '#..........................#...........#'
    - '########################################'
  zones:
    vault: [35, 1, 4, 3]
    exit: [28, 20, 2, 3]

kinds:
  guard:
    radius: 0.4
    speed: 3
    sight: 14
    fov: 70
    states:
      watch:
        do: idle
        transitions:
          - {when: enemy_distance < 14, to: pursue}
      pursue:
        do: goto
        goal: last_seen
        signal: alarm
        transitions:
          - {when: arrived, to: search}
      search:
        do: wander
        speed: 0.25
        transitions:
          - {when: enemy_distance < 14, to: pursue}
          - {when: time_in_state >= 4, to: return}
      return:
        do: goto
        goal: home
        speed: 0.4
        transitions:
          - {when: enemy_distance < 14, to: pursue}
          - {when: arrived, to: watch}
  thief:
    radius: 0.35
    speed: 5
    states:
      sneak:
        do: goto
        goal: vault
        speed: 0.4
        transitions:
          - {when: arrived, to: steal}
      steal:
        do: idle
        transitions:
          - {when: time_in_state >= 2, to: slip_out}
      slip_out:
        do: goto
        goal: exit
        speed: 0.4
        transitions:
          - {when: arrived, to: gone}
          - {when: signal alarm, to: bolt}
      bolt:
        do: goto
        goal: exit
        transitions:
          - {when: arrived, to: gone}
      gone: {do: leave}

groups:
  thief: {kind: thief, team: thieves, spawn: [2.5, 4.5]}
  # It has its back to the thief.
  porter: {kind: guard, team: guards, spawn: [6.5, 7.5], facing: 90}
  # It looks the thief's way, but a wall is between.
  clerk: {kind: guard, team: guards, spawn: [14.5, 9.5], facing: 270}
  # It looks along the hall that the thief must cross.
  sentry: {kind: guard, team: guards, spawn: [22.5, 16], facing: 0}
