const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async () => {
  const command = workspace.getConfiguration("arbitre").get("path");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "arbitre" }));
  client = new LanguageClient("arbitre", "arbitre", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    window.showErrorMessage(
      `"${command} lsp" did not start. Install arbitre with its extra "editor", or set arbitre.path.`,
    );
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
