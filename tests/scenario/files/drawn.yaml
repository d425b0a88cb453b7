world:
  cells:
    - '..#.'
    - '@...'
kinds:
  ant: &ant {radius: 0.2, speed: "2"}
  queen: {<<: *ant, speed: 0}
