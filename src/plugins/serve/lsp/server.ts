import {
  CodeActionKind,
  createConnection,
  type InitializeParams,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  type ServerCapabilities,
  ShowMessageNotification,
  TextDocumentSyncKind,
  TextDocuments,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import * as z from 'zod';
import type { Context } from '../../../cli/command.js';
import { failureFindings } from '../../../cli/failure.js';
import { plainLine } from '../../../cli/output/text.js';
import { packageVersion } from '../../../core/files/version.js';
import { reserveStdout } from '../stdio.js';
import { completions } from './completion.js';
import { quickFixes, rename, renameTarget } from './edits.js';
import { definition, hover, references, symbols } from './navigation.js';
import { pathsOf, Repositories } from './repositories.js';
import type { Subject } from './request.js';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [':', '/', '-', '='] },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  workspaceSymbolProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const optsIn = z.object({ plugins: z.literal(true) });
const MOST_NAMED = 5;

/** Runs until the editor says `exit`, or closes the pipe. */
export function serveEditor(defaultFolder: string, reopen: Context['reopen']): void {
  reserveStdout();
  const connection = createConnection(process.stdin, process.stdout);
  const buffers = new TextDocuments(TextDocument);
  const repositories = new Repositories(reopen, (params) => void connection.sendDiagnostics(params));
  let client: InitializeParams;

  /** While the configuration is broken there is no answer; its diagnostic says why. */
  async function about<T>({ uri }: { uri: string }, answer: (subject: Subject) => T | Promise<T>): Promise<T | null> {
    const repository = repositories.of(uri);
    const corpus = await repository?.corpus().catch(() => undefined);
    if (!repository || !corpus) return null;
    try {
      const file = repository.fileOf(uri);
      return await answer({ repository, corpus, file, text: buffers.get(uri) ?? repository.textOf(corpus, file) });
    } catch (error) {
      throw new ResponseError(LSPErrorCodes.RequestFailed, failureFindings(error).map(plainLine).join('\n'));
    }
  }

  connection.onInitialize((params) => {
    client = params;
    repositories.allowsPlugins = optsIn.safeParse(params.initializationOptions).success;
    return { capabilities: CAPABILITIES, serverInfo: { name: 'arqix', version: packageVersion() } };
  });
  connection.onInitialized(() => {
    const folders = pathsOf(client.workspaceFolders?.map(({ uri }) => uri) ?? [client.rootUri ?? '']);
    repositories.addFolders(folders.length > 0 ? folders : [defaultFolder]);
    if (client.capabilities.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added }) =>
        repositories.addFolders(pathsOf(added.map(({ uri }) => uri))),
      );
    }
  });

  buffers.onDidChangeContent(({ document }) => repositories.of(document.uri)?.setBuffer(document.uri, document));
  buffers.onDidClose(({ document }) => repositories.of(document.uri)?.setBuffer(document.uri, undefined));
  buffers.onDidSave(({ document }) => repositories.of(document.uri)?.noteSaved(document.uri));

  connection.onCompletion(({ textDocument, position }) =>
    about(textDocument, (subject) => completions(subject, position)),
  );
  connection.onHover(({ textDocument, position }) => about(textDocument, (subject) => hover(subject, position)));
  connection.onDefinition(({ textDocument, position }) =>
    about(textDocument, (subject) => definition(subject, position)),
  );
  connection.onReferences(({ textDocument, position, context }) =>
    about(textDocument, (subject) => references(subject, position, context.includeDeclaration)),
  );
  connection.onCodeAction(({ textDocument, range }) => about(textDocument, (subject) => quickFixes(subject, range)));
  connection.onPrepareRename(({ textDocument, position }) =>
    about(textDocument, (subject) => renameTarget(subject, position)),
  );
  connection.onRenameRequest(({ textDocument, position, newName }) =>
    about(textDocument, async (subject) => {
      const { edit, left } = await rename(subject, position, newName);
      const places = [...left.slice(0, MOST_NAMED), ...(left.length > MOST_NAMED ? ['…'] : [])].join(', ');
      const message = `The old id stays in ${places}; change it there if this document is meant.`;
      if (places) void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
      return edit;
    }),
  );
  connection.onWorkspaceSymbol(async ({ query }) => {
    const lists = repositories.all().map((repository) =>
      repository.corpus().then(
        (corpus) => symbols(repository, corpus, query),
        () => [],
      ),
    );
    return (await Promise.all(lists)).flat();
  });

  buffers.listen(connection);
  connection.listen();
}
