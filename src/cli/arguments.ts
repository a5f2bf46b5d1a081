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

export function asksForHelp(argv: string[]): boolean {
  return flagsOf(argv).some((word) => word === '--help' || word === '-h');
}

/** The longest run of leading words that names a command, and the other arguments. Global flags may stand anywhere. */
export function splitCommand(argv: string[], ids: string[]): { id: string; rest: string[] } | undefined {
  const positions: number[] = [];
  for (let index = 0; index < argv.length && positions.length < 3; index++) {
    const word = argv[index] as string;
    if (word === '--format' || word === '--root') index++;
    else if (!word.startsWith('-')) positions.push(index);
    else if (!/^--(json$|format=|root=)/.test(word)) break;
  }
  for (; positions.length > 0; positions.pop()) {
    const id = positions.map((index) => argv[index]).join(' ');
    if (ids.includes(id)) return { id, rest: argv.filter((_, index) => !positions.includes(index)) };
  }
  return undefined;
}
