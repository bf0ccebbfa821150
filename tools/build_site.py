"""Build the course as a static site, with live labs, in build/site. Needs npm, for MathJax."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import nbformat

from logreg_core.plots.charts import VEGA_LITE

from .refresh_notebooks import NOTEBOOKS, execute

ROOT = NOTEBOOKS.parent
BUILD = ROOT / "build"
MATHJAX = "mathjax@3.2.2"  # one file, with its fonts inside

LABS_AS_HTML = """
from logreg_core.labs.kit import Lab

get_ipython().display_formatter.mimebundle_formatter.for_type(
    Lab, lambda lab: {"text/html": lab.to_html()}
)
"""
# What these cells print makes sense only with a kernel.
SILENT_TAGS = {"exercise", "needs-kernel"}

CONTENTS = """
```{toctree}
:caption: The course
:hidden:
:glob:

notebooks/*
```

```{toctree}
:caption: Manual
:hidden:
:glob:

docs/*
CONTRIBUTING
CHANGELOG
```
"""


def page_from(path: Path) -> nbformat.NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(LABS_AS_HTML))
    execute(notebook, path.parent)
    del notebook.cells[0]
    for cell in notebook.cells:
        if SILENT_TAGS & set(cell.metadata.get("tags", [])):
            cell.outputs = []
        if cell.metadata.get("slideshow", {}).get("slide_type") == "skip":
            cell.metadata.tags = ["hide-input"]
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data.pop(VEGA_LITE, None)  # it would need a library from a CDN
                cell.metadata.mystnb = {"image": {"alt": output.data["text/plain"]}}
    return notebook


def mathjax() -> bytes:
    archive = BUILD / f"{MATHJAX.replace('@', '-')}.tgz"
    if not archive.exists():
        npm = shutil.which("npm") or sys.exit("The site needs npm, once, to fetch MathJax.")
        subprocess.run(
            [npm, "pack", "--silent", MATHJAX], cwd=BUILD, check=True, stdout=subprocess.PIPE
        )
    with tarfile.open(archive) as package:
        return package.extractfile("package/es5/tex-svg.js").read()


def main() -> None:
    sources, site = BUILD / "site-sources", BUILD / "site"
    for folder in sources, site:
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "tools" / "site", sources)
    shutil.copytree(ROOT / "docs", sources / "docs")
    for name in "CONTRIBUTING.md", "CHANGELOG.md":
        shutil.copy(ROOT / name, sources)
    (sources / "index.md").write_bytes((ROOT / "README.md").read_bytes() + CONTENTS.encode())
    (sources / "static" / "tex-svg.js").write_bytes(mathjax())
    (sources / "notebooks").mkdir()
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        nbformat.write(page_from(path), sources / "notebooks" / path.name)
    sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning"]
    subprocess.run([*sphinx, "--doctree-dir", sources / ".doctrees", sources, site], check=True)
    print(f"The site is in {site}")


if __name__ == "__main__":
    main()
