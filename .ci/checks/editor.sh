#!/usr/bin/env bash
# Holds the language server against Neovim, the workflow of `init --ci github` against actionlint, and the hooks against pre-commit.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin" "$scratch/hooks"
cp .pre-commit-hooks.yaml "$scratch/hooks"
ln -s "$PWD/bin/run.js" "$scratch/bin/arqix"
export PATH="$scratch/bin:$PATH:$scratch/tools/bin" XDG_STATE_HOME="$scratch/state" PRE_COMMIT_HOME="$scratch/pre-commit"

has_neovim() { command -v nvim >/dev/null && nvim --clean --headless -c 'if has("nvim-0.11") | quit | else | cquit | endif'; }
if ! has_neovim || ! command -v actionlint >/dev/null || ! command -v pre-commit >/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo 'SKIPPED: needs Neovim 0.11, actionlint and pre-commit, or micromamba to install them'
    exit 0
  fi
  micromamba create -qy -p "$scratch/tools" -c conda-forge nvim actionlint pre-commit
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

git -C "$scratch/hooks" init -q
for folder in "$scratch/hooks" .; do
  git -C "$folder" add -A
  git -C "$folder" -c user.name=check -c user.email=check@example.org commit -qm Start
done
mkdir node_modules
cp -R "$scratch/bin" node_modules/.bin
hooks() { pre-commit try-repo "$scratch/hooks" --all-files >"$scratch/hooks.txt"; }
hooks || { cat "$scratch/hooks.txt"; exit 1; }
sed -i 's/SHALL/will/' docs/en/architecture/req/*.md
git add docs
if hooks; then echo 'the hooks pass a broken requirement'; exit 1; fi
grep -q EARS-002 "$scratch/hooks.txt" || { cat "$scratch/hooks.txt"; exit 1; }
echo 'pre-commit runs the hooks'
