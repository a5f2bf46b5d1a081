import type { DeclaredLanguage } from '../../config/schema.js';
import { literalPattern } from '../../text/patterns.js';
import type { ScannedLanguage } from '../language.js';

const between = (open: string, close: string): string =>
  `${literalPattern(open)}[^]*?(?:${literalPattern(close)}|$(?![^]))`;

const SLASHES = ['//.*', between('/*', '*/')];
const DOUBLE_QUOTED = String.raw`"(?:[^"\\\n]|\\[^])*"?`;
const SINGLE_QUOTED = String.raw`'(?:[^'\\\n]|\\[^])*'`;
const QUOTED = [DOUBLE_QUOTED, SINGLE_QUOTED];
const MULTI_LINE_QUOTED = [String.raw`"(?:[^"\\]|\\[^])*"`, String.raw`'(?:[^'\\]|\\[^])*'`];
const TRIPLE_QUOTED = between('"""', '"""');
const heredoc = (opener: string): string =>
  String.raw`${opener}['"]?(?<tag>[A-Za-z_]\w*)['"]?.*\n[^]*?^[ \t]*\k<tag>\b`;

function language(name: string, extensions: string, comments: string[], strings: string[]): ScannedLanguage {
  return { name, extensions: extensions.split(' '), comments, strings };
}

export const scannedLanguages: ScannedLanguage[] = [
  language('c', 'c h', SLASHES, QUOTED),
  language('c++', 'cc cpp cxx hh hpp hxx', SLASHES, [
    String.raw`R"(?<tag>[^(\s]{0,16})\([^]*?\)\k<tag>"`,
    String.raw`\b\d[\w']*`,
    ...QUOTED,
  ]),
  language('c#', 'cs', SLASHES, [TRIPLE_QUOTED, String.raw`@\$?"(?:[^"]|"")*"`, ...QUOTED]),
  language('kotlin', 'kt kts', SLASHES, [TRIPLE_QUOTED, '`[^`\\n]*`', ...QUOTED]),
  language('swift', 'swift', SLASHES, [TRIPLE_QUOTED, DOUBLE_QUOTED]),
  language(
    'ruby',
    'rb',
    ['#.*', '^=begin[^]*?^=end'],
    [
      heredoc('<<[~-]?'),
      String.raw`%[qQ]?(?:\([^)]*\)|\{[^}]*\}|\[[^\]]*\])`,
      String.raw`/(?=\S)(?:[^/\\\n#]|\\.)+/`,
      ...MULTI_LINE_QUOTED,
    ],
  ),
  language(
    'shell',
    'sh bash zsh bats',
    [String.raw`(?<![^\s;])#.*`],
    [heredoc(String.raw`(?<!<)<<-?[ \t]*\\?`), String.raw`\\[^]`, MULTI_LINE_QUOTED[0] as string, "'[^']*'"],
  ),
];

export function declaredLanguage(name: string, declared: DeclaredLanguage): ScannedLanguage {
  const [line, block] = [declared['line-comment'], declared['block-comment']];
  return {
    name,
    extensions: declared.extensions.map((extension) => extension.replace(/^\*?\./, '')),
    // The block comes first: its opener may begin with the line opener, as in Lua.
    comments: [...(block ? [between(...block)] : []), ...(line ? [`${literalPattern(line)}.*`] : [])],
    strings: QUOTED,
  };
}
