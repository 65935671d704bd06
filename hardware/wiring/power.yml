# The motor's supply: the same in both builds.
connections:
  - [J1: 12V, Supply: 1, F1: in]
  - [F1: out, ToDoor: 1, S1: COM]
  - [D1: anode, FromDoor: 1, S1: "NO"]
  - [U1: VM, --, D1: cathode]
  - [U1: [VM, GND], [--, --], C1: [plus, minus]]
  - [U1: [VM, GND], [--, --], D2: [cathode, anode]]
  - [U1: [OUT1, OUT2], Motor: [1, 2], M1: [plus, minus]]
  - [M1: [plus, minus], [--, --], C2: [a, b]]
  - [J1: GND, Return: 1, Ground: rail]
