import type { PlacedMarker } from '../../../core/corpus/corpus.js';
import type { Identified } from '../../../core/corpus/document.js';
import { defineRule, type Rule } from '../../../core/findings/rule.js';

// These rules need git as well as the corpus, so their commands find the cases and hand them in.

export interface StaleMarker {
  marker: PlacedMarker;
  requirement: Identified;
  markerTime: number;
  requirementTime: number;
}

export function regressionRule(lost: Identified[], baseline: string): Rule {
  return defineRule({
    id: 'RAT-001',
    name: 'lost-verification',
    severity: 'error',
    groups: [],
    why: 'A requirement that was verified stays verified until it is retired or removed. `trace ratchet` checks this.',
    check(_corpus, report) {
      for (const { id, location } of lost) {
        report(location, `${id} was verified in ${baseline}, and is not now; restore its test, or retire it`, {
          requirement: id,
        });
      }
    },
  });
}

export function staleMarkerRule(stale: StaleMarker[]): Rule {
  return defineRule({
    id: 'TRC-FRESH-001',
    name: 'stale-marker',
    severity: 'warning',
    groups: [],
    why: "A requirement's file was committed after the file with its marker, so the test or code may no longer fit. `trace freshness` checks this, and exits 1.",
    check(_corpus, report) {
      for (const { marker, requirement } of stale) {
        report(marker, `${requirement.id} changed after this file did; check that it still ${marker.verb} it`, {
          requirement: requirement.id,
          related: requirement.location,
        });
      }
    },
  });
}
