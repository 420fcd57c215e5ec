"""A fix is made whole or not at all, whatever happens to the process or to its output."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from sayso.errors import InputError
from sayso.files.writing import watched, write_atomically
from tests.support.subtitles import srt

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's signals and /dev/full")
PIPE = subprocess.PIPE


def names_in(folder):
    return [path.name for path in Path(folder).iterdir()]


@pytest.fixture
def start(text_server):
    command = [Path(sys.executable).with_name("sayso"), "check", "--to", "es", "--server", text_server]
    return lambda *arguments, **streams: subprocess.Popen([*command, *arguments], text=True, **streams)


def test_a_fix_is_made_though_the_output_is_closed_or_full(start, tmp_path):
    path = tmp_path / "a.txt"
    with Path("/dev/full").open("w") as full:
        for output, status in ((PIPE, 1), (full, 2)):
            path.write_text("Estoy solo.\n" * 50)
            process = start(path, "--speaker", "f", "--fix", path, stdout=output, stderr=PIPE)
            if process.stdout:
                process.stdout.close()
            message = process.stderr.read()
            assert (process.wait(), path.read_text()) == (status, "Estoy sola.\n" * 50)
            assert message.count("\n") == ("No space left" in message) == status - 1


def test_two_fixes_at_once_are_both_kept(start, tmp_path):
    cues = ["ANA: Estoy solo.", "EVA: Estoy listo."] * 100
    (path := tmp_path / "a.srt").write_text(srt(*cues))
    both = [
        start(path, "--speaker", f"{name}=f", "--fix", path, stdout=subprocess.DEVNULL)
        for name in ("Ana", "Eva")
    ]
    assert [process.wait() for process in both] == [1, 1]
    assert (path.read_text(), names_in(tmp_path)) == (srt(*cues).replace("o.", "a."), ["a.srt"])


@pytest.mark.parametrize(
    "lines", [["Estoy solo."], ["id,translation", "1,Estoy solo."], ['{"translation": "Estoy solo."}']]
)
def test_a_piped_line_is_answered_at_once_and_a_signal_leaves_no_draft(start, tmp_path, lines):
    (out := tmp_path / "out").write_text("old")
    with start("--speaker", "f", "--fix", out, stdin=PIPE, stdout=PIPE) as process:
        print(*lines, sep="\n", file=process.stdin, flush=True)
        assert "misgendered" in process.stdout.readline()
        assert len(names_in(tmp_path)) == 2
        process.terminate()
        assert process.wait() == -signal.SIGTERM
    assert (names_in(tmp_path), out.read_text()) == (["out"], "old")


def test_a_file_that_is_saved_meanwhile_is_left_alone(tmp_path):
    (path := tmp_path / "a.txt").write_text("old")
    with pytest.raises(InputError, match="another program"), write_atomically(path) as file:
        refuse_change = watched(path)
        file.write("ours")
        path.write_text("an editor's")
        refuse_change()
    assert path.read_text() == "an editor's"


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("user", [0, 1234])
def test_a_file_keeps_its_owner(user):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "a.txt").write_text("old")
        os.chown(path, 4321, 4321)
        path.chmod(0o666)
        path.parent.chmod(0o777)
        script = f"from sayso.files.writing import *; os.setuid({user})\n"
        script += f"with write_atomically(Path('{path}')) as f: f.write('new')"
        subprocess.run([sys.executable, "-c", script], check=True)
        assert (path.read_text(), path.stat().st_uid, path.stat().st_gid, names_in(folder)) == (
            "new",
            4321,
            4321,
            ["a.txt"],
        )
