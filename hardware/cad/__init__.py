"""The tower in build123d, in millimetres. The floor's top is z = 0, and the door faces -y."""
