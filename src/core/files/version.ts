import { packageText } from './read.js';

export function packageVersion(): string {
  return JSON.parse(packageText('package.json')).version;
}
