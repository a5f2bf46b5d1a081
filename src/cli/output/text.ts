import { glimpseOf } from '../../core/files/read.js';
import { countOf, type Finding } from '../../core/findings/finding.js';
import { counted, splitLines, withoutBom } from '../../core/text/lines.js';
import { isTerminal, paint } from '../../core/text/terminal.js';

const COLOURS = { error: paint.red, warning: paint.yellow, notice: paint.cyan };
const MOST_FRAMES = 50;

function place({ file, line, column }: Partial<Finding>): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

/** `file:line:column: message`, where there is no terminal. */
export function plainLine(finding: Finding): string {
  return [place(finding), finding.message].filter(Boolean).join(': ');
}

function codeFrame(root: string, { file, line, column = 1, severity }: Finding): string[] {
  const source = file && line ? splitLines(withoutBom(glimpseOf(root, file)))[line - 1] : undefined;
  if (!source?.trim() || source.length > 240) return [];
  const gutter = String(line).padStart(5);
  const indent = source.slice(0, column - 1).replace(/[^\t]/g, ' ');
  return [
    paint.dim(`${gutter} | `) + source,
    paint.dim(`${' '.repeat(gutter.length)} | `) + indent + COLOURS[severity]('^'),
  ];
}

/** `file:line:column: CODE: severity: message`, and on a terminal the line itself. */
export function findingLines(findings: readonly Finding[], root?: string): string[] {
  return findings.flatMap((finding, index) => {
    const { code, severity, message, related, detail } = finding;
    const parts = [paint.bold(place(finding)), code === 'ERROR' ? '' : code, COLOURS[severity](severity), message];
    return [
      parts.filter((part, at) => (at === 0 ? finding.file !== undefined : part !== '')).join(': '),
      ...(related ? [`  see also ${place(related)}`] : []),
      ...(detail ? detail.split('\n').map((line) => `  ${line}`) : []),
      ...(isTerminal && root && !detail && index < MOST_FRAMES ? codeFrame(root, finding) : []),
    ];
  });
}

/** `lint ok`, or `lint: 2 errors, 1 warning`. */
export function tally(subject: string, findings: readonly Finding[]): string {
  const [errors, warnings] = [countOf(findings, 'error'), countOf(findings, 'warning')];
  return errors + warnings === 0
    ? `${subject} ok`
    : `${subject}: ${counted(errors, 'error')}, ${counted(warnings, 'warning')}`;
}
