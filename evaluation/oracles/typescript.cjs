// Reads a list of paths, and prints the functions and resolved calls of those files.
const fs = require("fs");
const path = require("path");
const ts = require("typescript");

const paths = JSON.parse(fs.readFileSync(0, "utf8"));
const program = ts.createProgram(paths, {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  strict: true,
});
const checker = program.getTypeChecker();

function place(node) {
  const file = node.getSourceFile();
  const relative = path.relative(".", file.fileName);
  const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
  return relative.startsWith("..") ? ["", 0] : [relative, line];
}

function declaresFunction(node) {
  const holdsOne = node.initializer && ts.isFunctionLike(node.initializer);
  const isVariable = ts.isVariableDeclaration(node) && ts.isSourceFile(node.parent.parent.parent);
  if (isVariable || ts.isPropertyDeclaration(node)) return holdsOne;
  return ts.isFunctionDeclaration(node) || (ts.isMethodDeclaration(node) && ts.isClassLike(node.parent));
}

function calledName(node) {
  const isElement = ts.isJsxOpeningLikeElement(node);
  const callee = isElement ? node.tagName : ts.isCallExpression(node) ? node.expression : node.tag;
  if (callee && ts.isPropertyAccessExpression(callee)) return callee.name;
  return callee && ts.isIdentifier(callee) ? callee : undefined;
}

function targets(name) {
  let symbol = checker.getSymbolAtLocation(name);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  // A name that was taken out of an object stands for whatever the object had.
  const declarations = (symbol?.declarations ?? []).filter((it) => !ts.isBindingElement(it));
  return declarations.map((it) => (ts.isParameter(it) ? ["", 0] : place(it.name ?? it)));
}

const functions = [];
const calls = [];
function visit(node, isLocal) {
  if (!isLocal && node.name && declaresFunction(node)) {
    const overloads = checker.getSymbolAtLocation(node.name)?.declarations?.filter(declaresFunction);
    if (overloads?.at(-1) === node) functions.push([...place(node.name), node.name.getText()]);
  }
  const name = calledName(node);
  if (name) calls.push([...place(name), name.text, targets(name)]);
  ts.forEachChild(node, (child) => visit(child, isLocal || ts.isFunctionLike(node)));
}
for (const file of paths) visit(program.getSourceFile(file), false);
process.stdout.write(JSON.stringify([functions, calls]));
