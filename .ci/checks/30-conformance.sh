# The repository of arqix 0.3 and what that tool reports on it, where they lie beside the checkout.
if [ -d ../shared ]; then node ../shared/tools/conformance.mjs bin/run.js; else echo "skipped: no ../shared"; fi
