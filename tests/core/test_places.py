from core.places import USER_FOLDERS, can_write_in


def test_the_variables_move_the_users_folders_on_every_system(tmp_path, monkeypatch):
    for kind in ("CONFIG", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind))
    assert USER_FOLDERS.user_config_path == tmp_path / "CONFIG" / "leafwise"
    assert USER_FOLDERS.user_state_path == tmp_path / "STATE" / "leafwise"
    assert USER_FOLDERS.user_log_path == tmp_path / "STATE" / "leafwise" / "log"
    assert USER_FOLDERS.user_cache_path == tmp_path / "CACHE" / "leafwise"


def test_a_folder_is_tried_and_left_as_it_was(tmp_path):
    assert can_write_in(tmp_path) and not can_write_in(tmp_path / "missing")
    assert list(tmp_path.iterdir()) == []
