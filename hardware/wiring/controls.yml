# Button, knob and door: on the Pi in both builds. Its own pull-ups serve the switches.
connections:
  - [Pi: [GPIO17, GND9], Panel: [1, 2], Button: ["NO", COM]]
  - [Pi: [GPIO5, GPIO6, GPIO16, GND30], Panel: [3, 4, 5, 6], Knob: [A, B, push1, C]]
  - [Pi: GND30, Panel: 6, Knob: push2]
  - [Pi: [GPIO27, GND14], Door: [1, 2], S2: ["NO", COM]]
  - [Pi: GPIO23, Lamp: 1, R4: a]
  - [Pi: GND20, Lamp: 2, Ground: rail]
  - [R4: b, --, Q2: base]
  - [Ground: rail, --, Q2: emitter]
  - [J1: 12V, LampPower: 1, Button: plus]
  - [Q2: collector, LampPower: 2, Button: minus]
