#!/usr/bin/env bash
# Follows the tutorial, loads the exported RDF in an independent parser, and holds SPARQL against `trace coverage`.
if ! command -v rapper >/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -q
  $sudo apt-get install -qy --no-install-recommends raptor2-utils
fi

project=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin" "$scratch/tutorial" "$scratch/real"
ln -s "$project/bin/run.js" "$scratch/bin/arqix"
export PATH="$scratch/bin:$PATH" GIT_CONFIG_GLOBAL="$scratch/gitconfig"
git config --global user.name tester
git config --global user.email tester@example.org

(cd "$scratch/tutorial" && node "$project/test/support/run-page.mjs" "$project/docs/tutorial-evidence.md")

check_rdf() {
  arqix graph export | rapper -q -i turtle -o ntriples - urn:base | sort >"$scratch/turtle.nt"
  arqix graph export --format nquads | rapper -q -i nquads -o ntriples - urn:base | sort >"$scratch/nquads.nt"
  [ -s "$scratch/turtle.nt" ]
  cmp "$scratch/turtle.nt" "$scratch/nquads.nt"
  echo "rapper reads the same $(wc -l <"$scratch/turtle.nt") triples from Turtle and N-Quads"
}
check_rdf

if [ -d ../shared ]; then
  node "$(realpath ../shared/tools/real-corpus.mjs)" "$scratch/real"
  cd "$scratch/real"
  check_rdf

  query=$(sed -n '/^```sparql$/,/^```$/{/^```/!p}' "$project/docs/queries.md")
  arqix query "$query" --format csv | tail -n +2 | cut -d, -f1 >"$scratch/by-query"
  { arqix trace coverage || true; } | sed -n 's/^| \(.*\) | functional | uncovered |.*/\1/p' >"$scratch/by-coverage"
  [ "$(wc -l <"$scratch/by-query")" -eq 43 ]
  cmp "$scratch/by-query" "$scratch/by-coverage"
  echo 'the query of the manual finds the 43 uncovered requirements'

  for id in REQ-00-00-00-01 US-01-01-08 ADR-0002 SRC-0001; do
    arqix doc rename "$id" "${id}9" >/dev/null
    arqix trace scan --json >"$scratch/graph.json"
    if grep -i "[\"/]$id\"" "$scratch/graph.json"; then echo "a link to $id is left"; exit 1; fi
    arqix doc rename "${id}9" "$id" >/dev/null
    [ -z "$(git status --porcelain)" ] || { echo "renaming $id there and back changed files"; exit 1; }
  done
  echo 'renaming there and back restores every byte'
fi
