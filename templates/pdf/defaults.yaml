# The look of a PDF where the repository sets none. HTML engines read the style sheet; TeX engines, the variables.
table-of-contents: true
toc-depth: 2
css:
  - ${.}/print.css
variables:
  papersize: a4
  geometry: margin=22mm
  colorlinks: true
