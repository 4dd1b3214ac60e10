"""What was heard, the players' roles and our own sounds go in; calls come out. No I/O and no clock."""
