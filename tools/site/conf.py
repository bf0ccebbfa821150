"""Sphinx settings. tools/build_site.py gathers the sources."""

project = html_title = "Logistic regression"
extensions = ["myst_nb"]
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3

nb_execution_mode = "off"
nb_ipywidgets_js: dict[str, str] = {}  # these come from a CDN, and the labs do not need them
mathjax_path = "tex-svg.js"

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "footer_content_items": [],
    "navbar_persistent": [],
}
html_static_path = ["static"]
html_css_files = ["course.css"]
html_copy_source = False
