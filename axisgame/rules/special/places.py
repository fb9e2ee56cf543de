"""Finland and Norway, which are one territory on Classic's board and two on the redrawn one."""

from axisgame.model.state import State

FINLAND = ("Finland", "Finland-Norway")
NORWAY = ("Norway", "Finland-Norway")


def on_the_board(state: State, names: tuple[str, ...]) -> list[str]:
    return [name for name in names if name in state.board.regions]
