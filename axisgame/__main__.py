"""Where the program starts."""

import gc
import os
import sys

from axisgame.core.streams import on_a_terminal


def calm_the_collector() -> None:
    # Importing and drawing make many objects and little garbage. At the default threshold the
    # collector takes a tenth of the start-up, and stalls a key now and then.
    gc.set_threshold(200_000, 20, 100)


def main() -> None:
    calm_the_collector()
    # Textual draws a key's frame at its next tick, which at 60 a second is half the time allowed.
    os.environ.setdefault("TEXTUAL_FPS", "250")
    # The odds' matrices are small, and threads that wait for a busy core make them far slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.argv[1:] not in ([], ["new"]) or not on_a_terminal():
        from axisgame import cli

        cli.main()
    else:
        # With nothing to parse, the command-line library is a tenth of a second saved.
        from axisgame.notation.scenario import Scenario
        from axisgame.storage import opening, save_folder
        from axisgame.tui.app import AxisApp

        if game := opening.start(Scenario()) if sys.argv[1:] else None:
            game.name = save_folder.free_name(game.name)
        sys.exit(AxisApp(game).run_to_the_end())


if __name__ == "__main__":
    main()
