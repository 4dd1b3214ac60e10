"""Who spoke, and how surely."""
