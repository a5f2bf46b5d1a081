# arqix on its own repository.
node scripts/generate-docs.mjs --check
bin/run.js verify --strict
