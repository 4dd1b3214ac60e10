"""Checks that .ci/run makes."""
