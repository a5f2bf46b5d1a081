import type { DeclaredLanguage } from '../config/schema.js';
import type { Language } from './language.js';
import { go } from './languages/go.js';
import { java } from './languages/java.js';
import { javascriptDialects } from './languages/javascript.js';
import { python } from './languages/python.js';
import { rust } from './languages/rust.js';
import { declaredLanguage, scannedLanguages } from './languages/scanned.js';

export type LanguageFinder = (file: string) => Language | undefined;

/** Finds a file's language by its ending. A declared language wins over a built-in one. */
export function languageFinder(declared: Record<string, DeclaredLanguage> = {}, readsTags = false): LanguageFinder {
  const languages: Language[] = [
    ...javascriptDialects,
    python,
    rust,
    go,
    java,
    ...scannedLanguages,
    ...Object.entries(declared).map(([name, syntax]) => declaredLanguage(name, syntax)),
  ];
  const byExtension = new Map(
    languages.flatMap((language) =>
      language.extensions.map((extension) => [extension, { ...language, readsTags }] as const),
    ),
  );
  return (file) => byExtension.get(file.slice(Math.max(file.lastIndexOf('.'), file.lastIndexOf('/')) + 1));
}
