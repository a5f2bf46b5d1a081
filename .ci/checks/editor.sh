#!/usr/bin/env bash
# Holds the language server against a real Neovim, and the workflow of `init --ci github` against actionlint.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin"
ln -s "$PWD/bin/run.js" "$scratch/bin/arqix"
export PATH="$scratch/bin:$PATH:$scratch/tools/bin" XDG_STATE_HOME="$scratch/state"

has_neovim() { command -v nvim >/dev/null && nvim --clean --headless -c 'if has("nvim-0.11") | quit | else | cquit | endif'; }
if ! has_neovim || ! command -v actionlint >/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo 'SKIPPED: needs Neovim 0.11 and actionlint, or micromamba to install them'
    exit 0
  fi
  micromamba create -qy -p "$scratch/tools" -c conda-forge nvim actionlint
  PATH="$scratch/tools/bin:$PATH"
fi

sed -n '/^```lua$/,/^```$/{/^```/!p}' docs/editors.md >"$scratch/init.lua"
session="$PWD/test/plugins/serve/neovim.lua"
cp -R templates/example-repository "$scratch/repository"
cd "$scratch/repository"
git init -q

nvim --headless -n -i NONE -u "$scratch/init.lua" -l "$session"
grep -q 'verifies REQ-01-01-01-02' tests/checkout.rs
arqix trace check REQ-01-01-01-02 >/dev/null
echo 'Neovim finds, fixes and renames'

arqix init --ci github >/dev/null
actionlint .github/workflows/arqix.yml
echo 'actionlint accepts the workflow'
