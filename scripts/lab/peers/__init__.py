"""What a developer would use instead. Each peer only hears: our word matcher and the true speaker do the rest."""
