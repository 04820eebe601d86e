title: zeronum
author: The zeronum developers
copyright: "2027"
logo: tools/site/static/logo.svg
# The book stands at the root, so everything that is not a page is named here.
exclude_patterns: [".*", "_build", "course", "dist", "tests", "tools", "zeronum", "*.md", "**.ipynb_checkpoints", "*venv*", "env"]
bibtex_bibfiles: [docs/references.bib]

execute:
  execute_notebooks: force
  run_in_temp: true
  timeout: 900
  stderr_output: remove-warn

parse:
  myst_enable_extensions: [colon_fence, dollarmath, deflist]

html:
  favicon: tools/site/static/logo.svg
  extra_footer: Text under CC BY 4.0, code under the MIT licence.

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx_exercise]
  local_extensions:
    tools.site: .
  recursive_update: true
  config:
    language: en
    autodoc_typehints: none
    autodoc_member_order: bysource
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    myst_heading_anchors: 3
    nb_render_markdown_format: myst
    nb_merge_streams: true
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    html_copy_source: false
    html_context: {default_mode: auto}
    html_static_path: [tools/site/static]
    html_css_files: [zeronum.css, print.css]
    mathjax_path: mathjax/tex-chtml.js
    mathjax3_config:
      options: {enableMenu: false}
    togglebutton_hint: Show
    html_theme_options:
      logo: {text: zeronum, alt_text: ""}
      use_download_button: false
      use_fullscreen_button: false
      navbar_persistent: []
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
