"""Find what would stop the course from working, and say what to do about it."""

import importlib.metadata as metadata
import os
import re
import sys
from pathlib import Path

from jupyter_core.paths import jupyter_path

DISTRIBUTION = "logreg-course"
# Each is a variable that the editor sets in its kernels.
UNTRIED_EDITORS = {"COLAB_RELEASE_TAG": "Colab", "VSCODE_PID": "VS Code"}
LAB_EXTENSIONS = "anywidget", "@jupyter-widgets/jupyterlab-manager"


def missing_packages() -> list[str]:
    requirements = [
        line for line in metadata.requires(DISTRIBUTION) or [] if "extra ==" not in line
    ]
    names = [re.split(r"[^\w.-]", line)[0] for line in requirements]
    return [name for name in names if not list(metadata.distributions(name=name))]


def problems() -> list[str]:
    found = []
    if missing := missing_packages():
        found.append(
            f"This kernel ({sys.executable}) lacks {', '.join(missing)}. Close JupyterLab and "
            "start it with the course's own command, which is in the README."
        )
    folders = jupyter_path("labextensions")
    for name in LAB_EXTENSIONS:
        if not any(Path(folder, name).is_dir() for folder in folders):
            found.append(
                f"The JupyterLab extension {name} is missing, so labs will be still pictures. "
                "Install the course where JupyterLab is installed, then restart JupyterLab."
            )
    for variable, editor in UNTRIED_EDITORS.items():
        if variable in os.environ:
            found.append(
                f"This looks like {editor}, where the course has not been tried. "
                "If a lab does not appear, use JupyterLab."
            )
    if not os.access(Path.cwd(), os.W_OK):
        found.append(
            f"Your work cannot be saved in {Path.cwd()}. "
            "Run `logreg-course start` with a folder of your own."
        )
    return found


def check_setup() -> None:
    """Print each problem with its cure, or that there is none."""
    print("\n\n".join(problems()) or "Everything that the course needs is in place.")
