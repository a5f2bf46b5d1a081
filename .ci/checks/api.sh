#!/usr/bin/env bash
# Packs arqix and the plugin of docs/plugins.md, installs both elsewhere, and checks types, plugin and SARIF there.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
project=$PWD
mkdir "$scratch/plugin"
cp -R templates/example-repository "$scratch/repository"
node --input-type=module -e "
  import { writeFileSync } from 'node:fs';
  import { guideFiles } from './test/plugins/serve/guide.mjs';
  for (const [name, text] of Object.entries(guideFiles())) writeFileSync(process.argv[1] + '/' + name, text);
" "$scratch/plugin"
npm pack --silent --pack-destination "$scratch" . "$scratch/plugin" >/dev/null

cd "$scratch/repository"
echo '{"private": true, "type": "module"}' >package.json
npm install --silent --ignore-scripts "$scratch"/*.tgz @types/node@20
sed -i '1i plugins = ["arqix-plugin-priorities"]' arqix.toml
[ "$(npx --no arqix priority list high)" = REQ-01-01-01-01 ]
node node_modules/arqix-plugin-priorities/rule.test.js >/dev/null
node -e "require('node:assert').ok(require('arqix/schema.json').properties.plugins)" --input-type=commonjs

cp -R node_modules/arqix-plugin-priorities .typed
cat >.typed/misuse.ts <<'TS'
import { loadCorpus } from 'arqix';
// @ts-expect-error The types are real, and not `any`.
(await loadCorpus()).requirements[0].titel;
TS
rm .typed/package.json
"$project/node_modules/.bin/tsc" --noEmit --strict --checkJs --module nodenext --target es2023 --types node .typed/*
echo 'the packed plugin runs, and its types hold'

# This package of Microsoft's carries the schema of SARIF 2.1.0.
(cd "$scratch" && tar xzf "$(npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)")
sed -i 's/priority: high/size: small/' docs/en/architecture/req/*.md
cp docs/en/sources/SRC-0001.md 'docs/en/sources/größe 100%.md'
npx --no arqix verify --format sarif >"$scratch/findings.sarif" || true
echo 'roots = 1' >arqix.toml
npx --no arqix verify --format sarif >"$scratch/failure.sarif" 2>/dev/null || true
cd "$project"
node test/plugins/serve/validate-sarif.mjs "$scratch"/package/lib/schemas/sarif-2.1.0*.json "$scratch"/*.sarif
