import { packageText } from './core/files/read.js';

export async function main(argv: string[]): Promise<void> {
  if (argv[0] === '--version' || argv[0] === '-V') {
    console.log(`arqix ${JSON.parse(packageText('package.json')).version}`);
    return;
  }
  const [{ runCli }, { builtInPlugins }] = await Promise.all([
    import('./cli/host.js'),
    import('./built-in-plugins.js'),
  ]);
  await runCli(argv, builtInPlugins);
}
