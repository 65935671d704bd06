# Every sheet draws on these. A dashed link (--) is made on the circuit board.
connectors:
  Pi:
    type: Raspberry Pi 4 or 5
    subtype: header pins
    pins: [6, 9, 11, 12, 13, 14, 16, 20, 29, 30, 31, 32, 33, 36]
    pinlabels: [GND6, GND9, GPIO17, GPIO18, GPIO27, GND14, GPIO23, GND20, GPIO5, GND30, GPIO6,
                GPIO12, GPIO13, GPIO16]
  Nano:
    type: Arduino Nano
    notes: Powered by its USB lead, from the Pi
    pins: [D9, D10, D5, A0, GND]
  J1: {type: DC jack, subtype: 12 V 2 A, pins: [12V, GND]}
  Ground: {type: One point on the circuit board, pins: [rail]}
  F1: {type: Fuse, subtype: T 630 mA, pins: [in, out]}
  S1: {type: Door switch, subtype: lower, pins: [COM, "NO"]}
  S2: {type: Door switch, subtype: upper, pins: [COM, "NO"]}
  D1: {type: Diode, subtype: 1N5822, pins: [anode, cathode]}
  D2: {type: Clamp, subtype: 1.5KE15A, pins: [cathode, anode]}
  C1: {type: Capacitor, subtype: 470 uF 35 V, pins: [plus, minus]}
  C2: {type: Capacitor, subtype: 100 nF, notes: On the motor's tags, pins: [a, b]}
  C3: {type: Capacitor, subtype: 1 uF, pins: [a, b]}
  U1: {type: H-bridge, subtype: DRV8871, pins: [VM, GND, IN1, IN2, OUT1, OUT2]}
  M1: {type: Gearmotor, pins: [plus, minus]}
  R1: {type: Resistor, subtype: 4.7 kohm, pins: [a, b]}
  R2: {type: Resistor, subtype: 4.7 kohm, pins: [a, b]}
  R3: {type: Resistor, subtype: 470 ohm, pins: [a, b]}
  R4: {type: Resistor, subtype: 4.7 kohm, pins: [a, b]}
  R5: {type: Shunt, subtype: 0.1 ohm, pins: [a, b]}
  R6: {type: Resistor, subtype: 10 kohm, pins: [a, b]}
  Q1: {type: Transistor, subtype: BC337, pins: [base, emitter, collector]}
  Q2: {type: Transistor, subtype: BC337, pins: [base, emitter, collector]}
  LED: {type: LED strip, subtype: 12 V, pins: [plus, minus]}
  Button: {type: Arcade button, subtype: 12 V lamp, pins: [COM, "NO", plus, minus]}
  Knob: {type: Encoder, subtype: EC11, pins: [A, B, C, push1, push2]}

cables:
  Supply: {gauge: 0.5 mm2, length: 0.15, colors: [RD]}
  Return: {gauge: 0.5 mm2, length: 0.15, colors: [BK]}
  ToDoor: {gauge: 0.5 mm2, length: 0.35, colors: [RD]}
  FromDoor: {gauge: 0.5 mm2, length: 0.35, colors: [OG]}
  Motor: {gauge: 0.5 mm2, length: 0.15, colors: [RD, BK], notes: Twisted}
  Mast: {gauge: 0.5 mm2, length: 0.45, colors: [RD, BK]}
  Drive: {gauge: 0.14 mm2, length: 0.2, colors: [YE, GN, GY, BK]}
  Lamp: {gauge: 0.14 mm2, length: 0.2, colors: [VT, BK]}
  LampPower: {gauge: 0.5 mm2, length: 0.2, colors: [RD, BK]}
  Panel: {gauge: 0.14 mm2, length: 0.3, colors: [WH, BK, BU, GN, YE, BN]}
  Door: {gauge: 0.14 mm2, length: 0.35, colors: [WH, BK]}
