import { defineRule, type Rule } from '../../core/findings/rule.js';

export const driftRule: Rule = defineRule({
  id: 'RPT-001',
  name: 'report-drift',
  severity: 'error',
  groups: [],
  why: 'A committed report must say what the repository says now. `report snapshot --check` checks this; line ends and the stamp make no difference.',
});
