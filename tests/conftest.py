import pytest


@pytest.fixture(autouse=True)
def saves_folder(tmp_path, monkeypatch):
    """No test touches a player's saves."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("AXISGAME_SAVES", str(folder))
    return folder
