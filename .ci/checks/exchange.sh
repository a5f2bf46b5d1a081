#!/usr/bin/env bash
# Imports real documents of other tools, where they lie beside the checkout.
if [ -d ../shared/data/peers ]; then
  node test/conformance/peer-imports.mjs ../shared/data/peers
else
  echo 'skipped: there is no ../shared/data/peers'
fi
