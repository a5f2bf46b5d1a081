function flagsOf(argv: string[]): string[] {
  return argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
}

/** The value of a global flag, for use before a command has parsed its arguments, or when it cannot. */
export function peekFlag(argv: string[], name: string): string | undefined {
  const flags = flagsOf(argv);
  const index = flags.findLastIndex((word) => word === `--${name}` || word.startsWith(`--${name}=`));
  if (index < 0) return undefined;
  return flags[index]?.slice(name.length + 3) || flags[index + 1];
}

export function peekFormat(argv: string[]): string {
  return flagsOf(argv).includes('--json') ? 'json' : (peekFlag(argv, 'format') ?? 'text');
}

export function allowsPlugins(argv: string[]): boolean {
  return !flagsOf(argv).includes('--no-plugins');
}

/** Writes out the value of each flag that may stand without one. */
export function withBareValues(argv: string[], flags: Record<string, object>): string[] {
  return argv.map((word, index) => {
    const flag = word.startsWith('--') && index < flagsOf(argv).length ? flags[word.slice(2)] : undefined;
    const hasValue = argv[index + 1]?.startsWith('-') === false;
    return flag && 'bare' in flag && !hasValue ? `${word}=${flag.bare}` : word;
  });
}

export function asksForHelp(argv: string[]): boolean {
  return flagsOf(argv).some((word) => word === '--help' || word === '-h');
}

/** Where the words stand that may name a command. Global flags may stand anywhere. */
export function leadingWords(argv: string[]): number[] {
  const positions: number[] = [];
  for (let index = 0; index < argv.length && positions.length < 3; index++) {
    const word = argv[index] as string;
    if (word === '--format' || word === '--root') index++;
    else if (!word.startsWith('-')) positions.push(index);
    else if (!/^--(json$|no-plugins$|format=|root=)/.test(word)) break;
  }
  return positions;
}

/** The longest run of leading words that names a command, and the other arguments. */
export function splitCommand(argv: string[], ids: string[]): { id: string; rest: string[] } | undefined {
  for (const positions = leadingWords(argv); positions.length > 0; positions.pop()) {
    const id = positions.map((index) => argv[index]).join(' ');
    if (ids.includes(id)) return { id, rest: argv.filter((_, index) => !positions.includes(index)) };
  }
  return undefined;
}

/** oclif expects a command's words ahead of every flag, and knows no global ones. */
export function wordsFirst(argv: string[]): string[] {
  const positions = leadingWords(argv);
  if (positions.length === 0) return asksForHelp(argv) ? ['--help'] : argv.filter((word) => word !== '--no-plugins');
  const isWord = (_: string, index: number): boolean => positions.includes(index);
  return [...argv.filter(isWord), ...argv.filter((word, index) => !isWord(word, index) && word !== '--no-plugins')];
}
