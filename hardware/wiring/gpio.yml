# When the Pi's own pins drive the motor.
connections:
  - [Pi: [GPIO12, GPIO13], Drive: [1, 2], U1: [IN1, IN2]]
  - [Pi: GPIO18, Drive: 3, R3: a]
  - [Pi: GND6, Drive: 4, Ground: rail]
  - [Ground: rail, --, U1: GND]
