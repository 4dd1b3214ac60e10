"""The long runs of scripts/soak. Each prints its figures, and returns the faults that it found."""
