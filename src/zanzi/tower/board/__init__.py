"""The optional microcontroller board. `firmware/README.md` gives its protocol."""
