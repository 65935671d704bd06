# When a Nano drives the motor. The bridge's only way to ground is the shunt.
connections:
  - [Nano: [D9, D10], [--, --], U1: [IN1, IN2]]
  - [Nano: D5, --, R3: a]
  - [Nano: GND, --, Ground: rail]
  - [Ground: rail, --, R5: a]
  - [R5: b, --, U1: GND]
  - [Nano: [A0, GND], [--, --], C3: [a, b]]
  - [Nano: A0, --, R6: a]
  - [R6: b, --, U1: GND]
