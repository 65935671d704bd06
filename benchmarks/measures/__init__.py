"""The parts of the reader's benchmark."""
