#!/usr/bin/env bash
# Renders a PDF through the real Pandoc, and reads it back.
if ! command -v pandoc >/dev/null || ! command -v weasyprint >/dev/null || ! command -v pdftotext >/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -q
  $sudo apt-get install -qy --no-install-recommends pandoc weasyprint poppler-utils fonts-dejavu-core
fi

arqix="$PWD/bin/run.js"
repository=$(mktemp -d)
trap 'rm -rf "$repository"' EXIT
cp -R templates/example-repository/. "$repository"
cd "$repository"

printf '\n[policies.render]\npdf-command = "pandoc --pdf-engine=weasyprint"\n' >>arqix.toml
mkdir docs/en/parts
printf '## Größe\n\nA note.[^1] See [the source](sources/SRC-0001.md).\n<!-- arqix:include parts/figure.md -->\n\n[^1]: First footnote\n' >docs/en/guide.md
printf '# Figure\n\n![](figure.svg)\n\nAnother.[^1]\n\n[^1]: Second footnote\n' >docs/en/parts/figure.md
printf '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40"><text y="20">Drawn</text></svg>\n' >docs/en/parts/figure.svg

"$arqix" render pdf --out specification.pdf 2>messages.txt || { cat messages.txt; exit 1; }
pdftotext specification.pdf text.txt
for words in 'REQ-01-01-01-01 — Reject' 'Größe' 'Drawn' 'First footnote' 'Second footnote'; do
  grep -qF "$words" text.txt || { echo "the PDF lacks: $words"; exit 1; }
done
if grep -E 'arqix:|lifecycle-status' text.txt; then echo 'the PDF shows directives or frontmatter'; exit 1; fi
if pdfinfo -url specification.pdf | grep 'file:'; then echo 'the PDF links to files of this machine'; exit 1; fi
pdfinfo -dests specification.pdf | grep '"chapter-' >/dev/null || { echo 'the link to a chapter has no target'; exit 1; }

sed -i 's/weasyprint/.\/absent\/xelatex/' arqix.toml
if "$arqix" render pdf --out none.pdf 2>messages.txt; then echo 'rendered without an engine'; exit 1; fi
grep -q 'no PDF engine' messages.txt || { cat messages.txt; exit 1; }
echo 'the PDF holds what it should'
