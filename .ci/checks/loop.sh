#!/usr/bin/env bash
# The loop under bubblewrap, with node:test, vitest and pytest, and on the sample specs where they lie beside the checkout.
if ! command -v bwrap >/dev/null || ! /usr/bin/python3 -c 'import pytest' 2>/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -q
  $sudo apt-get install -qy --no-install-recommends bubblewrap python3-pytest
fi

npx vitest run --config test/plugins/loop/environments.config.mjs
# `npm test` passes over this one where bubblewrap is not installed yet.
npx vitest run test/plugins/loop/limits.test.ts -t isolation
