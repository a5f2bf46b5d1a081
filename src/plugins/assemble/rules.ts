import { defineRule, type Rule } from '../../core/findings/rule.js';

const raisedByAssembly = (id: string, name: string, why: string): Rule =>
  defineRule({ id, name, severity: 'error', groups: ['assemble'], why });

export const rules: Rule[] = [
  raisedByAssembly(
    'ASM-001',
    'include-cycle',
    'No file includes itself, directly or through others: the page would never end.',
  ),
  raisedByAssembly(
    'ASM-002',
    'include-unreadable',
    'A page and all that it includes are UTF-8 files. Anything else would enter the page garbled.',
  ),
  raisedByAssembly(
    'ASM-003',
    'page-collision',
    'Documents in different roots have different paths below them, or one page would replace another.',
  ),
  raisedByAssembly(
    'ASM-004',
    'include-outside-repository',
    'An include stays inside the repository, with symbolic links resolved, so that a page cannot publish a file of the machine that builds it.',
  ),
  raisedByAssembly(
    'ASM-005',
    'heading-out-of-range',
    'The headings of an included file stay within levels 1 to 6 when they are shifted. Markdown has no others.',
  ),
  raisedByAssembly(
    'ASM-006',
    'include-outside-roots',
    'An include names a file below a root, so that a page holds only text that is meant as documentation.',
  ),
  raisedByAssembly(
    'ASM-007',
    'include-unresolved',
    'An include is well formed and its target exists. Otherwise the page would silently lack a part.',
  ),
  raisedByAssembly(
    'ASM-008',
    'page-too-large',
    'A page expands to at most 16 MiB, 10,000 includes and 64 levels of them. Files that include each other many times over would otherwise fill the memory.',
  ),
];
