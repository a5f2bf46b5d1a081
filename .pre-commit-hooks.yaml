# `language: node` would install from git, where npm leaves out the tools that build arqix.
- id: arqix-fmt
  name: arqix fmt
  description: Formats the documents
  entry: npx --no -- arqix fmt
  language: system
  pass_filenames: false
  files: \.md$
- id: arqix-lint
  name: arqix lint
  description: Reports on the files of this commit, and on what it breaks in others
  entry: npx --no -- arqix lint --changed HEAD
  language: system
  pass_filenames: false
  always_run: true
- id: arqix-verify
  name: arqix verify
  description: Runs the whole gate
  entry: npx --no -- arqix verify
  language: system
  pass_filenames: false
  always_run: true
