"""Turns for the cases that the yardstick does not show."""
