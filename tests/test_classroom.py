import errno
import sys
from pathlib import Path

import nbformat
import pytest

from logreg_core.classroom import doctor
from logreg_core.classroom.command import course_notebooks, main

NAMES = [path.name for path in course_notebooks()]


def test_a_second_copy_adds_what_is_missing_and_keeps_work(tmp_path, capsys):
    folder = tmp_path / "my course" / "week 1"
    main(["copy", str(folder)])
    assert sorted(path.name for path in folder.iterdir()) == NAMES
    assert len(NAMES) == 11
    (folder / NAMES[1]).write_text("my work")
    (folder / NAMES[2]).unlink()
    capsys.readouterr()
    main(["copy", str(folder)])
    assert (folder / NAMES[1]).read_text() == "my work"
    assert (folder / NAMES[2]).read_bytes() == course_notebooks()[2].read_bytes()
    assert (
        f"Added: {NAMES[2]}\nKept your copy of: {NAMES[0]}, {NAMES[1]}," in capsys.readouterr().out
    )


@pytest.mark.parametrize("command", ["copy", "start"])
@pytest.mark.parametrize(("inside", "cause"), [("", "it is a file"), ("deeper", "Not a directory")])
def test_a_folder_that_cannot_be_made(command, inside, cause, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=f"Cannot write to .*: {cause}"):
        main([command, str(tmp_path / "file" / inside)])


def test_jupyters_options_are_not_taken_for_the_folder(tmp_path, monkeypatch):
    launches = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launches.append)
    monkeypatch.chdir(tmp_path)
    main(["start", "--port", "8890"])
    assert [path.name for path in tmp_path.iterdir()] == ["logreg-notebooks"]
    assert launches[0][-2:] == ["--port", "8890"]


def test_a_failed_copy_leaves_no_half_notebook(tmp_path, monkeypatch):
    def fail(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "read_bytes", fail)
    with pytest.raises(SystemExit, match="No space left"):
        main(["copy", str(tmp_path)])
    assert list(tmp_path.iterdir()) == []


def test_a_failure_to_open_never_removes_a_students_file(tmp_path, monkeypatch):
    def fail(path, mode):
        raise OSError(errno.EMFILE, "Too many open files")

    (tmp_path / NAMES[0]).write_text("my work")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", fail)
        with pytest.raises(SystemExit, match="Too many open files"):
            main(["copy", str(tmp_path)])
    assert (tmp_path / NAMES[0]).read_text() == "my work"


def test_the_doctor_names_each_problem(monkeypatch, tmp_path):
    monkeypatch.setattr(doctor.metadata, "requires", lambda _: ["numpy>=2", "absent-thing>=1"])
    monkeypatch.setattr(doctor, "jupyter_path", lambda _: [tmp_path])
    monkeypatch.setenv("COLAB_RELEASE_TAG", "1")
    report = " ".join(doctor.problems())
    for words in "lacks absent-thing.", "extension anywidget is missing", "Colab":
        assert words in report


def test_the_first_cell_explains_a_wrong_kernel(monkeypatch):
    cells = nbformat.read(course_notebooks()[0], as_version=4).cells
    monkeypatch.setitem(sys.modules, "logreg_core.classroom.doctor", None)
    with pytest.raises(SystemExit, match="Change Kernel"):
        exec(next(cell.source for cell in cells if cell.cell_type == "code"), {})
