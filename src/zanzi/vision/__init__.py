"""Pixels in, a Reading out."""
