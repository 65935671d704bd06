# The bridge's pull-downs and the chamber's light: drawn with gpio.yml, and with board.yml.
connections:
  - [U1: [IN1, GND], [--, --], R1: [a, b]]
  - [U1: [IN2, GND], [--, --], R2: [a, b]]
  - [R3: b, --, Q1: base]
  - [Ground: rail, --, Q1: emitter]
  - [J1: 12V, Mast: 1, LED: plus]
  - [Q1: collector, Mast: 2, LED: minus]
