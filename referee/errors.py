"""The one exception that players see."""


class RefereeError(Exception):
    """Something a player can put right. The message names the file, the place and the remedy."""
