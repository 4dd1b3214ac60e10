"""State and a seat go in; what that seat may see comes out, ready for JSON. No I/O."""

from referee.views.seats import LAPTOP, SCOREBOARD, Seat, actions, sees_card
from referee.views.sheet import score_sheet, sheet_csv
from referee.views.view import View, view

__all__ = ["LAPTOP", "SCOREBOARD", "Seat", "View", "actions", "score_sheet", "sees_card", "sheet_csv", "view"]
