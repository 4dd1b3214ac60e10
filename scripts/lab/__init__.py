"""What the fitting and measuring scripts share. Nothing here is needed to play."""
