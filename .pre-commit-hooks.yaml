- id: arqix-fmt
  name: arqix fmt
  description: Formats the documents
  entry: arqix fmt
  language: node
  pass_filenames: false
  files: \.md$
- id: arqix-lint
  name: arqix lint
  description: Reports on the files of this commit, and on what it breaks in others
  entry: arqix lint --changed HEAD
  language: node
  pass_filenames: false
  always_run: true
- id: arqix-verify
  name: arqix verify
  description: Runs the whole gate
  entry: arqix verify
  language: node
  pass_filenames: false
  always_run: true
