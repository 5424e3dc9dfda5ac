// Starts tbc's two servers, and `tbc run`. All that they know is in tbc.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const LANGUAGE = "turbobasic";

/** @param {vscode.ExtensionContext} context */
export async function activate(context) {
  const tbc = vscode.workspace.getConfiguration("tbc").get("path", "tbc");
  const client = new LanguageClient("tbc", { command: tbc, args: ["lsp"] }, { documentSelector: [{ language: LANGUAGE }] });
  context.subscriptions.push(
    client,
    vscode.commands.registerCommand("tbc.run", () => run(tbc)),
    vscode.debug.registerDebugAdapterDescriptorFactory("tbc", {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(tbc, ["debug"]),
    }),
    vscode.debug.registerDebugConfigurationProvider("tbc", {
      // Without a launch.json, F5 debugs the file that is being edited.
      resolveDebugConfiguration: (_folder, configuration) =>
        configuration.type
          ? configuration
          : { ...configuration, type: "tbc", request: "launch", name: "Debug this program", program: "${file}" },
    }),
  );
  await client.start();
}

/** @param {string} tbc */
async function run(tbc) {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !(await vscode.workspace.saveAll())) return;
  const cwd = vscode.Uri.joinPath(document.uri, "..").fsPath;
  const execution = new vscode.ProcessExecution(tbc, ["run", document.fileName], { cwd });
  await vscode.tasks.executeTask(new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, "run", "tbc", execution));
}
