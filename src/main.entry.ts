import { packageVersion } from './core/files/version.js';

export async function main(argv: string[]): Promise<void> {
  if (argv[0] === '--version' || argv[0] === '-V') {
    console.log(`arqix ${packageVersion()}`);
    return;
  }
  const [{ runCli }, { builtInPlugins }] = await Promise.all([
    import('./cli/host.js'),
    import('./built-in-plugins.js'),
  ]);
  await runCli(argv, builtInPlugins);
}
